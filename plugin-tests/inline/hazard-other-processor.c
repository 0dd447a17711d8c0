// A function for a newer processor stays out of its caller, even when it is always_inline.
// DEFINE: %{compile} = %clang -O2 --target=x86_64-linux-gnu -S %s -o -
// RUN: %{compile} %cfg | FileCheck %s
// RUN: %{compile} %bare -flto -emit-llvm | opt -O2 | llc | FileCheck %s

typedef unsigned Step(unsigned, unsigned);
static inline __attribute__((always_inline, target("sse4.2"))) unsigned fast(unsigned sum,
                                                                             unsigned word) {
  return __builtin_ia32_crc32si(sum, word);
}
static unsigned plain(unsigned sum, unsigned word) { return sum * 33 + word; }
static Step *step = plain;
void use_fast(void) { step = fast; }

// CHECK-LABEL: checksum:
// CHECK-NOT: crc32
// CHECK: call{{.*}} fast
unsigned checksum(const unsigned *words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++)
    sum = step(sum, words[i]);
  return sum;
}

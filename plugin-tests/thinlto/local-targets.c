// Hints name static functions of other units, even two with one name.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang -O2 %cfg-lto -c %s -o loop.o
// RUN: %clang -O2 %cfg-lto -DUNIT=one -DVALUE=1 -c %s -o one.o
// RUN: %clang -O2 %cfg-lto -DUNIT=two -DVALUE=2 -c %s -o two.o
// RUN: %clang -O2 %cfg-lto -Wl,-mllvm,-devirt-write-hints=hints loop.o one.o two.o -o full
// RUN: FileCheck %s --check-prefix=HINTS < hints
// HINTS-COUNT-2: step.devirt.{{[0-9]+}}

// RUN: %clang -O2 %cfg-thinlto -mllvm -devirt-hints=hints -mllvm -devirt-count -c %s -o loop.o
// RUN: %clang -O2 %cfg-thinlto -mllvm -devirt-hints=hints -DUNIT=one -DVALUE=1 -c %s -o one.o
// RUN: %clang -O2 %cfg-thinlto -mllvm -devirt-hints=hints -DUNIT=two -DVALUE=2 -c %s -o two.o
// RUN: %clang -O2 %cfg-thinlto loop.o one.o two.o -o thin && ./thin
// RUN: FileCheck %s < devirt.counts
// CHECK-DAG: hit 4 step
// CHECK-DAG: hit 6 step
// CHECK-DAG: miss 0

typedef int (*Step)(int);

#ifdef UNIT
static int step(int sum) { return sum + VALUE; }
Step UNIT(void) { return step; }
#else
Step one(void), two(void);
Step volatile chosen;
volatile int rounds = 10, change = 4;

int main(void) {
  int sum = 0;
  for (int i = 0; i < rounds; i++) {
    chosen = i < change ? one() : two();
    sum = chosen(sum);
  }
  return sum != 16;
}
#endif

// The null test goes with the bare plugin alone, and no assume stays behind.
// RUN: %clang -O2 %bare -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clang -O2 %bare -fno-builtin -S -emit-llvm %s -o - | FileCheck %s --check-prefix=KEPT
// RUN: %clang -O2 %bare -fno-delete-null-pointer-checks -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --check-prefix=KEPT

__SIZE_TYPE__ strlen(const char *);

// CHECK-LABEL: @length(
// CHECK-NOT: {{icmp|br |assume}}
// CHECK: ret i
// KEPT: icmp eq ptr
long length(const char *p) {
  long n = strlen(p);
  if (!p)
    return -1;
  return n;
}

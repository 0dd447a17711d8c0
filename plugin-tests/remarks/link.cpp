// A compile for LTO leaves the call to the link, whose remark has the call's line.
// RUN: %clangxx -O2 %cfg-lto -gline-tables-only -Rpass=devirt -Rpass-missed=devirt \
// RUN:   -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=COMPILE
// RUN: %clangxx -O2 %cfg-lto %t.o -o %t -Wl,-mllvm,-pass-remarks=devirt 2>&1 | FileCheck %s

struct Shape {
  virtual int area() const;
};

int Shape::area() const { return 1; }
Shape only, *volatile current = &only;

int main() {
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    // COMPILE: link.cpp:[[#@LINE+2]]:{{.*}} stays (Deferred)
    // CHECK: link.cpp:[[#@LINE+1]]:{{.*}} virtual call on Shape guarded
    sum += current->area();
  return sum;
}

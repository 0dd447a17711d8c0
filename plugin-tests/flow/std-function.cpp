// A std::function's invoker is found by its flow.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include <functional>

static std::function<int(int)> step;

void change(int by) {
  step = [by](int n) { return n + by; };
}

// CHECK: indirect call guarded (Guard): {{.*}}change(int)
int entry(int n) { return step(n); }

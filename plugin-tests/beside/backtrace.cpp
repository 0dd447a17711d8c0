// A method that was inlined behind a guard keeps its frame, and its caller the line of the call.
// DEFINE: %{test} = -g -no-pie %s -o %t && %t | llvm-symbolizer --verbose --obj=%t | FileCheck %s
// RUN: %{compile} %cfg %{test}
// RUN: %{compile} %cfg-lto %{test}
#include <stdio.h>

// One address has both frames only if the method was inlined.
__attribute__((noinline)) void print_caller() {
  printf("%p\n", static_cast<char *>(__builtin_return_address(0)) - 1);
}

struct Probe {
  virtual int measure(int depth) = 0;
};
struct Sonar : Probe {
  int measure(int depth) override {
    // CHECK: Sonar::measure(int)
    // CHECK: Line: [[#@LINE+2]]
    if (depth == 42)
      print_caller();
    return depth;
  }
};

Probe *volatile probe = new Sonar;

int main() {
  // CHECK: main
  // CHECK: Line: [[#@LINE+2]]
  for (int depth = 0; depth < 100; ++depth)
    probe->measure(depth);
}

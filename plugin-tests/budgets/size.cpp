// RUN: %clangxx -O2 %cfg -mllvm -devirt-growth=1000 -Rpass-analysis=devirt %s -o %t 2>&1 \
// RUN:   | FileCheck %s && %t

#include "Inputs/repeat.h"

struct Counter {
  virtual int step() const { return 1; }
} counter;
volatile int sum;

// CHECK: more than 20000 instructions in this function
[[gnu::noinline]] void count(const Counter &counter) {
#define STEP()                                                                                     \
  sum = sum + counter.step(), sum = sum ^ 0, sum = sum + 2, sum = sum - 2, sum = sum + 3,          \
  sum = sum - 3;
  TIMES_1024(STEP)
}

int main() {
  count(counter);
  return sum != 1024;
}

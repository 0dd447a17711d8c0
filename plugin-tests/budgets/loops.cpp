// RUN: %{test}

#include "Inputs/repeat.h"

struct Filter {
  virtual int apply(int sample) const { return sample + 1; }
} filter;
volatile int rounds = 2;

// CHECK: more than 128 loops in this function
[[gnu::noinline]] int total(const Filter &filter) {
  int sum = 0;
#define LOOP()                                                                                     \
  for (int i = 0; i < rounds; i++)                                                                 \
    sum = filter.apply(sum);
  TIMES_256(LOOP)
  return sum;
}

int main() { return total(filter) != 512; }

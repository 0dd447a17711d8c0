// The missing symbol lies behind a table and two functions that call each other.
// RUN: %{test}

#include "Inputs/shape.h"

int (*table[])() = {missing};
int odd(int);
[[gnu::noinline]] int even(int n) { return n ? 2 * odd(n - 1) % 7 : 1; }
[[gnu::noinline]] int odd(int n) { return n ? 3 * even(n - 1) % 5 : table[0](); }

struct Star : Shape {
  int sides() override { return even(points); }
  int points;
};
Shape *unused() { return new Star(); }

int total(Shape **shapes, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
    sum += shapes[i]->sides();
  return sum;
}

// The method may be named but its vtable may not, so the guard compares the function pointer.
// RUN: %{test}

#include "Inputs/shape.h"

struct Star : Shape {
  int sides() override { return 10; }
  int color() override { return missing(); }
};
Shape *unused() { return new Star; }

int total(Shape **shapes, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::sides()
    sum += shapes[i]->sides();
  return sum;
}

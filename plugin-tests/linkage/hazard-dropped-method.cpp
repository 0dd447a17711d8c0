// A guard would keep the method, and the link would then need what that calls.
// RUN: %{test}

#include "Inputs/shape.h"

struct Star : Shape {
  int sides() override { return missing(); }
};
Shape *unused() { return new Star; }

int total(Shape **shapes, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
    sum += shapes[i]->sides();
  return sum;
}

// Two calls have the same guess, and only the function of the first needs its symbol anyway.
// RUN: %{test}

#include "Inputs/shape.h"

struct Star : Shape {
  int sides() override { return missing(); }
};
Shape *star() { return new Star; }

int unused(Shape **shapes) {
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::sides()
  return missing() + shapes[0]->sides();
}

int total(Shape **shapes, int count) {
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
  return count * shapes[0]->sides();
}

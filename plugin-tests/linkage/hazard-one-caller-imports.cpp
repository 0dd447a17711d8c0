// Only one of a local function's callers needs the symbol, and that is the one which is dropped.
// RUN: %{test}

#include "Inputs/shape.h"

struct Star : Shape {
  int sides() override { return missing(); }
};

[[gnu::noinline]] static int first(Shape **shapes) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
  return shapes[0]->sides();
}

int unused(Shape **shapes) {
  shapes[0] = new Star;
  return first(shapes);
}

int total(Shape **shapes, int count) { return count * first(shapes); }

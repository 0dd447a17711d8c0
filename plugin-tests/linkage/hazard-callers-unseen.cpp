// The one caller in sight needs the symbol, but is dropped. Another unit calls the function too.
// RUN: %{test}

#include "Inputs/shape.h"

struct Star : Shape {
  int sides() override { return missing(); }
};

[[gnu::noinline]] int total(Shape **shapes, int count) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
  return count * shapes[0]->sides();
}

int unused() {
  Shape *star = new Star;
  return total(&star, 1);
}

// A target may use the run-time libraries, and what its caller or all callers of that use.
// RUN: %{test}

#include "Inputs/shape.h"

#include <cstdio>
#include <iostream>

struct Star : Shape {
  int sides() override { return present(); }
  int color() override { return std::puts(new char()) + std::cout.tellp(); }
};
Shape *unused() { return new Star; }

[[gnu::noinline]] static int first(Shape **shapes) {
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::sides()
  return shapes[0]->sides();
}

int total(Shape **shapes, int) {
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::sides()
  return present() * first(shapes) + shapes[1]->sides();
}

int color(Shape *shape) {
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::color()
  return shape->color();
}

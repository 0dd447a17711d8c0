// Every link keeps an initializer, and so has what that uses.
// RUN: %{test}

#include "Inputs/shape.h"

int scale = present();

struct Star : Shape {
  int sides() override { return present(); }
};
Shape *unused() { return new Star; }

int total(Shape **shapes, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: cpp:[[@LINE+1]]:{{.*}} (Guard): Star::sides()
    sum += shapes[i]->sides();
  return sum;
}

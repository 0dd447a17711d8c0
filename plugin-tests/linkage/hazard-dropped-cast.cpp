// A cast's guard needs the vtable, so only the class that can be linked gets one.
// RUN: %{test}

#include "Inputs/shape.h"

struct Round : Shape {};
struct Oval : Round {
  int sides() override { return missing(); }
};
struct Circle : Round {
  int sides() override { return 1; }
};
Shape *unused(bool is_oval) { return is_oval ? static_cast<Shape *>(new Oval) : new Circle; }

int total(Shape **shapes, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: cpp:[[@LINE+1]]:{{.*}} (Guard): succeeds for Circle [
    sum += dynamic_cast<Round *>(shapes[i]) ? 0 : 3;
  return sum;
}

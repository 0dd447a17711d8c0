#include "shape.h"

struct Square : Shape {
  int side;
  explicit Square(int side) : side(side) {}
  int area() const override { return side * side; }
};

// Volatile, so that LLVM alone cannot tell what makeShape returns.
static Shape *volatile latest;

Shape *makeShape(int side) {
  latest = new Square(side);
  return latest;
}

int localArea(int side) {
  Shape *shape = makeShape(side);
  int sum = 0;
  for (int i = 0; i < side; ++i)
    sum += shape->area();
  return sum;
}

#include "shapes.h"

struct Square : Shape {
  explicit Square(int side) : side(side) {}
  int area() const override;
  int side;
};
int Square::area() const { return side * side; }

struct Ribbon : Shape {
  explicit Ribbon(int length) : length(length) {}
  int area() const override { return length * 1237; }
  int length;
};

Shape *new_shape(int kind, int size) {
  return kind ? static_cast<Shape *>(new Ribbon(size)) : new Square(size);
}

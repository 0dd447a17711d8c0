#include "shape.h"

int present() { return 1; }

struct Triangle : Shape {
  int sides() override { return 3; }
};

int main() {
  Triangle triangle;
  Shape *shapes[] = {&triangle, &triangle};
  return total(shapes, 2) != 6;
}

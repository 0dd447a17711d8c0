#include "shapes.h"

#include <stdio.h>

volatile int count = 10;

int main() {
  Shape *shapes[10];
  for (int index = 0; index < count; ++index)
    shapes[index] = new_shape(index % 2, 2);
  printf("area=%d\n", total_area(shapes, count));
}

#include "shapes.h"

__attribute__((noinline)) int total_area(Shape *const *shapes, int count) {
  int total = 0;
  for (int index = 0; index < count; ++index)
    total += shapes[index]->area();
  return total;
}

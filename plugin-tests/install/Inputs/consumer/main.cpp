#include "shape.h"
#include <cstdio>

int main() {
  int sum = 0;
  for (int i = 0; i < 1000; ++i)
    sum += makeShape(2)->area() + 3;
  std::printf("%d\n", sum);
}

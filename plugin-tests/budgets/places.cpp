// RUN: %{test}

#include "../flow/Inputs/forty.h"

Shape *volatile last;
void keep(Shape *shape) { last = shape; }

int main() {
  make_up_to<40>();
  // CHECK: places.cpp:[[#@LINE+1]]:{{.*}}more than 32 objects reach this call
  return last->area() != 1;
}

// RUN: %{test}

#include "Inputs/repeat.h"

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};
volatile int ticks;

int main() {
  Derived object;
  Base *base = &object;
#define TICK() ticks = ticks + 1;
  TIMES_1024(TICK)
  // CHECK: more than 2000 instructions follow this object's creation
  return dynamic_cast<Derived *>(base) != &object;
}

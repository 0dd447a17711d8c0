// A table answers a cast among hundreds of classes, nearly all of which fail it.
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts

// CHECK: hit {{3[0-9][0-9]}} any of {{32[0-9]}} classes
// CHECK-NEXT: miss 0

#include "../budgets/Inputs/repeat.h"

struct Node {
  virtual ~Node() = default;
};
struct Wanted : Node {};
template <class Parent, int> struct Child : Parent {};

#define MAKE() new Child<Node, __COUNTER__>,
Node *volatile nodes[] = {new Child<Wanted, 0>, new Child<Wanted, 1>,
                          TIMES_256(MAKE) TIMES_64(MAKE)};

int main() {
  int position = 0;
  for (Node *node : nodes)
    if (!dynamic_cast<Wanted *>(node) != (position++ >= 2))
      return 1;
}

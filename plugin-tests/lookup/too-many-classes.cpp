// A row has at most 1,024 classes.
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && grep 'any of 1024 classes' %t.counts
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count -DONE_MORE %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && not grep 'any of' %t.counts

#include "../budgets/Inputs/repeat.h"

struct Node {
  virtual int kind() = 0;
};
template <int Kind> struct Nth : Node {
  int kind() override { return Kind; }
};

#define MAKE() new Nth<__COUNTER__>,
Node *volatile nodes[] = {
#ifdef ONE_MORE
    MAKE()
#endif
        TIMES_1024(MAKE)};

int main() {
  int expected = 0;
  for (Node *node : nodes)
    if (node->kind() != expected++)
      return 1;
}

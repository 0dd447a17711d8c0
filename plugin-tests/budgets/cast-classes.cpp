// RUN: %{test}

#include "Inputs/repeat.h"

struct Node {
  virtual ~Node() = default;
};
template <int N> struct Nth : Node {};
Node *volatile last;

int main() {
#define MAKE() last = new Nth<__COUNTER__>;
  TIMES_1024(MAKE)
  TIMES_4(MAKE)
  // CHECK: more than 1024 classes derive from this cast's source
  return dynamic_cast<Nth<1027> *>(last) == nullptr;
}

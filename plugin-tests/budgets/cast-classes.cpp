// RUN: %{test}

#include "Inputs/repeat.h"

struct Node {
  virtual ~Node() = default;
};
template <int N> struct Nth : Node {};
Node *volatile last;

int main() {
#define MAKE() last = new Nth<__COUNTER__>;
  TIMES_256(MAKE)
  TIMES_4(MAKE)
  // CHECK: more than 256 classes derive from this cast's source
  return dynamic_cast<Nth<259> *>(last) == nullptr;
}

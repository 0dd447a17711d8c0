// Every class gets its own answer: those of the row, one that is no constant, one whose vptr lies
// inside the row without being one of its points, and one from a plain object.
// RUN: %clangxx -O2 -DSTRANGER -c %s -o %t.o
// RUN: %clangxx -O2 %cfg-lto -Wl,--icf=safe,-mllvm,-devirt-count,-mllvm,-devirt-inline-size=0 \
// RUN:   %s %t.o -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts
// RUN: %clangxx -O2 -g -fno-rtti %cfg-lto %s %t.o -o %t && %t

// CHECK: hit 400 any of 4 classes
// CHECK-NEXT: miss 300

struct Node {
  virtual ~Node() = default;
  virtual short kind() const = 0;
  virtual const Node *as_leaf() const { return nullptr; }
};
Node *stranger();

#ifdef STRANGER
Node *stranger() {
  struct Stranger : Node {
    short kind() const override { return 70; }
  };
  return new Stranger;
}
#else
template <short Kind> struct Inner : Node {
  short kind() const override { return Kind; }
};
struct Leaf : Inner<-1> {
  const Node *as_leaf() const override { return this; }
};
struct Variable : Node {
  short kind() const override { return own; }
  volatile short own = 50;
};
struct Left : Node {
  short kind() const override { return 40; }
};
struct Right : Node {
  short kind() const override { return own; }
  volatile short own = 60;
};
struct Both : Left, Right {};

Both both;
Node *volatile nodes[] = {new Leaf,      new Inner<20>,
                          new Inner<30>, static_cast<Left *>(&both),
                          new Variable,  static_cast<Right *>(&both),
                          stranger()};
volatile short kinds[] = {-1, 20, 30, 40, 50, 60, 70};

int main() {
  for (int round = 0; round < 700; round++) {
    const Node *node = nodes[round % 7];
    if (node->kind() != kinds[round % 7] || node->as_leaf() != (round % 7 ? nullptr : node))
      return 1;
  }
}
#endif

// ThinLTO has no tables, so it gets hints for the methods that a table stood for.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto -c %s -o loop.o && %clangxx -O2 %cfg-lto -DCLASSES -c %s -o classes.o
// RUN: %clangxx -O2 %cfg-lto loop.o classes.o -Wl,-mllvm,-devirt-write-hints=hints \
// RUN:   -Wl,-mllvm,-devirt-count -o full
// RUN: env DEVIRT_COUNTS=full.counts ./full && grep 'hit.400.any of 4 classes' full.counts

// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -mllvm -devirt-count -c %s -o thin.o
// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -DCLASSES -c %s -o thin-classes.o
// RUN: %clangxx -O2 %cfg-thinlto thin.o thin-classes.o -o thin
// RUN: ./thin && FileCheck %s < devirt.counts
// CHECK: hit 200 Node::kind()
// CHECK-COUNT-2: hit 100 Nth<{{[12]}}>::kind()
// CHECK: miss 0

// Guards for only some of many equal targets would mostly miss.
// RUN: %clangxx -O2 %cfg-lto loop.o classes.o -Wl,-mllvm,-devirt-write-hints=few \
// RUN:   -Wl,-mllvm,-devirt-max-targets=2,-mllvm,-devirt-count -o full
// RUN: env DEVIRT_COUNTS=few.counts ./full && grep 'any of 4 classes' few.counts
// RUN: not grep kind few

struct Node {
  virtual int kind();
};
extern Node *volatile nodes[4];

#ifdef CLASSES
int Node::kind() { return 7; }
struct Plain : Node {};
template <int N> struct Nth : Node {
  int kind() override { return 10 * N; }
};
Node *volatile nodes[] = {new Node, new Plain, new Nth<1>, new Nth<2>};
#else
int main() {
  int sum = 0;
  for (int round = 0; round < 400; round++)
    sum += nodes[round % 4]->kind();
  return sum != 4400;
}
#endif

// A call on part of a hierarchy shares the row of the whole, though it comes first. A test of its
// result is for its own class, whatever the siblings have in that slot.
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts

// CHECK-DAG: hit 1100 any of 11 classes
// CHECK-DAG: hit 220 Operator<1>::is_constant()
// CHECK-DAG: hit 880 any of 11 classes

struct Node {
  virtual int kind() = 0;
};
struct Expression : Node {
  virtual bool is_constant() = 0;
};
struct Statement : Node {
  virtual bool is_loop() = 0;
};
template <int Kind> struct Operator : Expression {
  int kind() override { return Kind; }
  bool is_constant() override { return Kind == 1; }
};
template <int Kind> struct Keyword : Statement {
  int kind() override { return Kind; }
  bool is_loop() override { return Kind == 5; }
};

Expression *volatile expressions[] = {new Operator<0>, new Operator<1>, new Operator<2>,
                                      new Operator<3>, new Operator<4>};
Node *volatile nodes[] = {expressions[0], expressions[1], expressions[2], expressions[3],
                          expressions[4], new Keyword<5>, new Keyword<6>, new Keyword<7>,
                          new Keyword<8>, new Keyword<9>, new Keyword<10>};

int main() {
  for (int round = 0; round < 1100; round++) {
    if (expressions[round % 5]->is_constant() != (round % 5 == 1))
      return 1;
    if (nodes[round % 11]->kind() != round % 11)
      return 1;
  }
}

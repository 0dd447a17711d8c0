// One row serves two methods. The second has no answer for one class, which takes the fallback.
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count,-mllvm,-devirt-inline-size=0 %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts

// CHECK: hit 400 any of 4 classes
// CHECK-NEXT: miss 100
// CHECK-NEXT: hit 500 any of 5 classes
// CHECK-NEXT: miss 0

struct Node {
  virtual int kind() = 0;
  virtual char *label() = 0;
};
template <int Kind> struct Labelled : Node {
  int kind() override { return Kind; }
  char *label() override { return Kind == 3 ? nullptr : &text[Kind * 90]; }
  char text[400];
};
struct Borrowing : Node {
  int kind() override { return 4; }
  char *label() override { return borrowed; }
  char *volatile borrowed = new char;
};

Labelled<0> zero;
Labelled<1> one;
Labelled<2> two;
Labelled<3> three;
Borrowing four;
Node *volatile nodes[] = {&zero, &one, &two, &three, &four};
char *volatile labels[] = {zero.text, one.text + 90, two.text + 180, nullptr, four.borrowed};

int main() {
  for (int round = 0; round < 500; round++) {
    Node *node = nodes[round % 5];
    if (labels[node->kind()] != labels[round % 5] || node->label() != labels[round % 5])
      return 1;
  }
}

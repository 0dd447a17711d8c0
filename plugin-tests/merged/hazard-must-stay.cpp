// CFI checks a vptr by its place among the merged vtables, so those never move into a lookup's row.
// DEFINE: %{build} = %clangxx -O2 %cfg-lto -fvisibility=hidden -fno-sanitize-ignorelist %s -o %t \
// DEFINE:   -Wl,--save-temps
// DEFINE: %{ir} = llvm-dis %t.0.5.precodegen.bc -o -
// RUN: %{build} && %t && %{ir} | grep @devirt.row
// RUN: %{build} -fsanitize=cfi-vcall && %t && %{ir} | not grep @devirt.row

struct Node {
  virtual int kind() const = 0;
};
template <int Kind> struct Some : Node {
  int kind() const override { return Kind * Kind; }
};

volatile int rounds = 40;

int main() {
  const Node *nodes[] = {new Some<1>, new Some<2>, new Some<3>, new Some<4>};
  int total = 0;
  for (int round = 0; round < rounds; ++round)
    total += nodes[round % 4]->kind();
  return total != 300;
}

// Three calls: one proven, one guarded, and one with no target in sight.
struct Animal {
  virtual int legs() const { return 4; }
};
struct Bird : Animal {
  int legs() const override { return 2; }
};
Animal *stray();
extern int (*keeper)();

namespace {
struct Gate {
  virtual int open(int visitors) { return visitors + 1; }
};
Gate *volatile gate = new Gate;
} // namespace

__attribute__((noinline)) int count_legs(Animal *const *pen, int count) {
  int total = 0;
  for (int index = 0; index < count; ++index)
    total += pen[index]->legs();
  return total;
}

int main() {
  Animal *pen[] = {new Animal, new Bird, new Bird, new Bird, stray(), stray()};
  int total = 0;
  for (int day = 0; day < 10; ++day) {
    total += count_legs(pen, gate->open(5));
    total += keeper();
  }
  return total != 10 * (4 + 6 + 16 + 1);
}

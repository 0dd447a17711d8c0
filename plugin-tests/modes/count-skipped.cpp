// A call that several passes skip is counted once.
// RUN: rm -f %t.counts
// RUN: %clangxx -O2 %cfg -mllvm -devirt-count -mllvm -devirt-skip-function=main %s -o %t
// RUN: env DEVIRT_COUNTS=%t.counts %t
// RUN: awk '{ sum += $3 } END { exit sum != 7 }' %t.counts

namespace {
struct Clock {
  virtual int tick() { return 1; }
} clock;
} // namespace
Clock *volatile chosen = &clock;

int main() {
  int ticks = 0;
  while (ticks < 7)
    ticks += chosen->tick();
}

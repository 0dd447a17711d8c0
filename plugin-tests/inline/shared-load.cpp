// At a link, no pass of LLVM's follows ours, so we merge a body's load with its caller's.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto %s -Wl,--save-temps -o program && ./program
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s

struct Meter {
  virtual long scaled(long by) { return level * by * 1237; }
  long level = 2;
};
Meter *volatile meter = new Meter;
volatile int ticks;

// The caller loads the level on each path, so no one load dominates the body's.
// CHECK-LABEL: define {{.*}} @weigh(
// CHECK-COUNT-2: load i64
// CHECK-NOT: load i64
// CHECK: mul {{.*}}1237
// CHECK-NOT: load i64
// CHECK: ret i64
extern "C" __attribute__((noinline)) long weigh(Meter *meter, bool is_heavy) {
  long by;
  if (is_heavy) {
    ticks = 1;
    by = 100 / meter->level;
  } else {
    by = meter->level + 3;
  }
  return meter->scaled(by);
}

int main() {
  long sum = 0;
  for (int round = 0; round < 400; round++)
    sum += weigh(meter, round % 2);
  return sum != 200 * (50 + 5) * 2 * 1237;
}

// At a link, an arm whose result is a constant skips the caller's test of that result.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto %s -Wl,--save-temps -o program && ./program
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s

volatile int offers, drops;
struct Queue {
  virtual int shortfall(int item) {
    offers = item;
    return 0;
  }
};
Queue *volatile queue = new Queue;

// CHECK-LABEL: define {{.*}} @offer(
// CHECK-NOT: phi i32
// CHECK: store volatile i32 {{.*}} @offers
// CHECK-NOT: phi i32
// CHECK: {{^}}}
extern "C" __attribute__((noinline)) void offer(Queue *queue, int item) {
  int missing = queue->shortfall(item);
  offers = 0;
  if (missing > 3)
    drops = missing;
}

// A large function is not worth the link's time.
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefix=LARGE
// LARGE-LABEL: define {{.*}} @offer_slowly(
// LARGE-NOT: {{^}}}
// LARGE: phi i32
extern "C" __attribute__((noinline)) void offer_slowly(Queue *queue, int item) {
#pragma clang loop unroll(full)
  for (int tick = 0; tick < 310; tick++)
    offers = tick;
  int missing = queue->shortfall(item);
  offers = 0;
  if (missing > 3)
    drops = missing;
}

int main() {
  for (int item = 0; item < 400; item++) {
    offer(queue, item);
    offer_slowly(queue, item);
  }
  return drops;
}

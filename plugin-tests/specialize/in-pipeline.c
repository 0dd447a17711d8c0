// A compile makes the copies, and guards each for its own callback.
// RUN: %clang -O2 %cfg -Rpass=devirt -Rpass-analysis=devirt -fno-caret-diagnostics -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s

// CHECK: has one target for 1 of its function's callers
// CHECK: guarded (Guard): {{red|green|blue}} [
__attribute__((noinline)) static int fold(int (*step)(int), int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += step(i);
  return sum;
}

static int red(int i) { return i + 1; }
static int green(int i) { return i * 3; }
static int blue(int i) { return i ^ 5; }
// LLVM specializes on constants itself, so the callbacks come from variables.
typedef int (*volatile Step)(int);
static Step reds = red, greens = green, blues = blue;
int uses_red(int count) { return fold(reds, count); }
int uses_green(int count) { return fold(greens, count); }
int uses_blue(int count) { return fold(blues, count); }

// Callbacks of one type stay apart, though all are assigned by one function that itself dispatches.
// RUN: %clangxx -O2 %cfg -mllvm -devirt-growth=1000 -Rpass=devirt -fno-caret-diagnostics -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s

namespace {
struct Callback {
  int (*invoke)(int);
  void (*release)();
  __attribute__((noinline)) void take(Callback &other) {
    if (release)
      release();
    *this = other;
    other = {};
  }
} first, second;

int up(int n) { return n + 1; }
int down(int n) { return n - 1; }
} // namespace

void change() {
  Callback one{up}, other{down};
  first.take(one);
  second.take(other);
}

// CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): (anonymous namespace)::up(int) [-Rpass
int call_first(int n) { return first.invoke(n); }
// CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): (anonymous namespace)::down(int) [-Rpass
int call_second(int n) { return second.invoke(n); }

// Objects flow through a unique pointer that is returned in memory.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"
#include <memory>

struct Forget {
  void operator()(Shape *) const {}
};
using Owner = std::unique_ptr<Shape, Forget>;

APART Owner make() { return Owner(new Nth<7>); }

// CHECK: guarded (Guard): Nth<7>::area() const [
int entry() { return make()->area(); }

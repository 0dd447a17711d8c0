// Each field has its own classes.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

struct Pair {
  Shape *first, *second;
};

APART Pair *make() { return new Pair{new Nth<23>, new Nth<7>}; }

// CHECK: guarded (Guard): Nth<7>::area() const [
int entry() { return make()->second->area(); }

// A call that sees two of forty classes gets those two.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

// CHECK: guarded (Guard): Nth<{{7|23}}>::area() const, Nth<{{7|23}}>::area() const [
APART int measure(Shape *shape) { return shape->area(); }

int entry() { return measure(new Nth<7>) + measure(new Nth<23>); }

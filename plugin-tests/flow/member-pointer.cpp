// A pointer to a virtual member flows as its slot does.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

static int (Shape::*method)() const;
static Shape *current;

void change() {
  method = &Shape::area;
  current = new Nth<7>;
}

// CHECK: guarded (Guard): Nth<7>::area() const [
int entry() { return (current->*method)(); }

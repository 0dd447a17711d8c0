// LLVM turns a walk over a known array into a count of bytes, which still reaches every element.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

static Shape *shapes[100];

void fill() {
  shapes[0] = new Nth<7>;
  shapes[99] = new Nth<23>;
}

// CHECK: guarded (Guard): Nth<{{7|23}}>::area() const, Nth<{{7|23}}>::area() const [
int entry() {
  int total = 0;
  for (Shape *shape : shapes)
    total += shape ? shape->area() : 0;
  return total;
}

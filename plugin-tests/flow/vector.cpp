// Objects flow through a vector, as it grows too.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"
#include <vector>

static std::vector<Shape *> shapes;

void add() {
  shapes.push_back(new Nth<7>);
  shapes.push_back(new Nth<23>);
}

// CHECK: guarded (Guard): Nth<{{7|23}}>::area() const, Nth<{{7|23}}>::area() const [
int entry(int index) { return shapes[index]->area(); }

// Objects flow through results and selects.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

APART Shape *make(bool which) { return which ? static_cast<Shape *>(new Nth<7>) : new Nth<23>; }

// CHECK: guarded (Guard): Nth<{{7|23}}>::area() const, Nth<{{7|23}}>::area() const [
int entry(bool which) { return make(which)->area(); }

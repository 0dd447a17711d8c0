// Objects flow through variables, from their initializers too.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

static Nth<7> initial;
static Shape *current = &initial;

void change() { current = new Nth<23>; }

// CHECK: guarded (Guard): Nth<{{7|23}}>::area() const, Nth<{{7|23}}>::area() const [
int entry() { return current->area(); }

// Objects flow through a shared pointer, which points into its control block.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"
#include <memory>

static std::shared_ptr<Shape> current;

void change() { current = std::make_shared<Nth<7>>(); }

// CHECK: guarded (Guard): Nth<7>::area() const [
int entry() { return current->area(); }

// Objects flow through the nodes of a map.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"
#include <map>

static std::map<int, Shape *> shapes;

void add(int key) { shapes[key] = new Nth<7>; }

// CHECK: guarded (Guard): Nth<7>::area() const
int entry(int key) { return shapes.at(key)->area(); }

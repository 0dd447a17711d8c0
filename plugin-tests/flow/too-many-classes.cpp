// With forty equally likely classes, no guard pays.
// RUN: %clangxx -O2 %cfg -std=c++17 -mllvm -devirt-growth=1000 -Rpass=devirt \
// RUN:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/forty.h"

// CHECK: stays (TooManyTargets)
int entry(Shape *shape) { return shape->area(); }

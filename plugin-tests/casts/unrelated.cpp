// A cast to a class that the object lacks fails.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : From {};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 -1{{$}}
extern "C" long entry() {
  Whole object;
  return distance(&object);
}

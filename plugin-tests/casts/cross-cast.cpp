// A cast to a sibling goes through the complete object.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : From, To {};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 8{{$}}
extern "C" long entry() {
  Whole object;
  return distance(&object);
}

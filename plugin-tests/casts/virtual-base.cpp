// A virtual base's place is read from the vtable.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : From, virtual To {
  long field;
};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 16{{$}}
extern "C" long entry() {
  Whole object;
  return distance(&object);
}

// A cast from a private base fails.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : private From, To {
  From *base() { return this; }
};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 -1{{$}}
extern "C" long entry() {
  Whole object;
  return distance(object.base());
}

// A cast of a known object folds, here from a secondary base.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : To, From {};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 -8{{$}}
extern "C" long entry() {
  Whole object;
  return distance<Whole>(&object);
}

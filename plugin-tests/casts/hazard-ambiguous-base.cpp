// A cast to a base that the object has twice fails.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Left : To {};
struct Right : To {};
struct Whole : From, Left, Right {};

// CHECK-LABEL: @entry(
// CHECK-NOT: @__dynamic_cast
// CHECK: ret i64 -1{{$}}
extern "C" long entry() {
  Whole object;
  return distance(&object);
}

// A base's own bases are unknown when its type-info object is in another module.
// RUN: %clangxx --target=x86_64-linux-gnu -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Library : To {
  virtual void key();
};
struct Whole : From, Library {};

// CHECK-LABEL: @entry(
// CHECK: call ptr @__dynamic_cast(
extern "C" long entry() {
  Whole object;
  return distance(&object);
}

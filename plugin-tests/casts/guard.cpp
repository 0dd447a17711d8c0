// A cast of an unknown object gets a fast path for each likely class, and keeps the library's
// call.
// RUN: %clangxx -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"

struct Whole : From, To {};
From *make() { return new Whole; }

// CHECK-LABEL: @entry(
// CHECK: icmp eq ptr {{.*}}@_ZTV5Whole
// CHECK: call ptr @__dynamic_cast(
extern "C" To *entry(From *from) { return dynamic_cast<To *>(from); }

// The typeid of a known object folds.
// RUN: %clangxx -O2 %bare -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/known.h"
#include <typeinfo>

struct Whole : To, From {};

// CHECK-LABEL: @entry(
// CHECK: ret ptr @_ZTI5Whole
extern "C" const std::type_info *entry() {
  Whole object;
  From &from = object;
  return &typeid(from);
}

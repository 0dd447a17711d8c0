; The latest store is not of a constant.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller(ptr %unknown) {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  store ptr %unknown, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

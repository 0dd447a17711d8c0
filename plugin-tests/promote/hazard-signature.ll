; The function in the slot has another type.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object, i32 1)
  ret void
}

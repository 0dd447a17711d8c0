; A volatile load may see anything.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  %vptr = load volatile ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; A store begins before the vptr, and is wide enough to reach it.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  %member = getelementptr i8, ptr %object, i64 8
  store ptr @A, ptr %member
  store i128 0, ptr %object
  %vptr = load ptr, ptr %member
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %member)
  ret void
}

; A call may put another object into storage that has escaped.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  call void @escape(ptr %object)
  store ptr @A, ptr %object
  call void @opaque()
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

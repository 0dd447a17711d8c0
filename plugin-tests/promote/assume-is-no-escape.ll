; A use by an assume is not an escape.
; REQUIRES: llvm-22+
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call void @a.first(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  call void @llvm.assume(i1 true) [ "align"(ptr %object, i64 8) ]
  call void @opaque()
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

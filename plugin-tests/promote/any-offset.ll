; The object is a member, and the slot is not the first.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call void @b.second(ptr %member)
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  %member = getelementptr i8, ptr %object, i64 8
  store ptr @B, ptr %member
  %vptr = load ptr, ptr %member
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  call void %callee(ptr %member)
  ret void
}

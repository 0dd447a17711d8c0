; A call that only reads cannot change the vptr.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call void @a.first(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  call void @escape(ptr %object) memory(read)
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

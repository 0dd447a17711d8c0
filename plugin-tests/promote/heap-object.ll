; A fresh allocation is as good as an alloca.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

declare ptr @allocate()

; CHECK: call void @a.first(
define void @caller() {
  %object = call noalias ptr @allocate()
  store ptr @A, ptr %object
  call void @opaque()
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

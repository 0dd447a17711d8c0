; Check mode compares the vptr, and keeps the call.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes='devirt-promote<check=fallback>' | \
; RUN:   FileCheck %s

; CHECK: icmp eq ptr %vptr, @A
; CHECK: call void @a.first(
; CHECK: call void %callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; The object is replaced on a path that comes back through `longjmp`.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

declare i32 @setjmp(ptr) returns_twice
declare i32 @llvm.eh.sjlj.setjmp(ptr)
declare noalias ptr @malloc(i64)

; CHECK-LABEL: @library(
; CHECK: call void %callee(
define void @library(ptr %buffer) {
  %object = call noalias ptr @malloc(i64 8)
  store ptr @A, ptr %object
  %status = call i32 @setjmp(ptr %buffer)
  %has_jumped = icmp ne i32 %status, 0
  br i1 %has_jumped, label %second, label %first
first:
  call void @escape(ptr %object)
  ret void
second:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; CHECK-LABEL: @builtin(
; CHECK: call void %callee(
define void @builtin(ptr %buffer) {
  %object = call noalias ptr @malloc(i64 8)
  store ptr @A, ptr %object
  %status = call i32 @llvm.eh.sjlj.setjmp(ptr %buffer)
  %has_jumped = icmp ne i32 %status, 0
  br i1 %has_jumped, label %second, label %first
first:
  call void @escape(ptr %object)
  ret void
second:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

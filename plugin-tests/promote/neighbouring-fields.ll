; Stores that end just before the vptr, or begin just after it, leave it alone.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call void @a.first(
define void @caller() {
  %object = alloca [32 x i8]
  %member = getelementptr i8, ptr %object, i64 8
  store ptr @A, ptr %member
  store i64 0, ptr %object
  %field = getelementptr i8, ptr %object, i64 16
  store i64 0, ptr %field
  %vptr = load ptr, ptr %member
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %member)
  ret void
}

; A store at an unknown offset may hit the vptr.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller(i64 %index) {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  %field = getelementptr i8, ptr %object, i64 %index
  store i8 0, ptr %field
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; Each path makes another class.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller(i1 %which) {
  %object = alloca [32 x i8]
  br i1 %which, label %left, label %right
left:
  store ptr @A, ptr %object
  br label %join
right:
  store ptr @B, ptr %object
  br label %join
join:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

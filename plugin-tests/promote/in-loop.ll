; Nothing in the loop writes the vptr.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call void @a.first(
define void @caller(i1 %again) {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  br label %loop
loop:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr null)
  br i1 %again, label %loop, label %done
done:
  ret void
}

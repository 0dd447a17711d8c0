; The next round of the loop sees another class.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK: call {{.*}}%callee(
define void @caller(i1 %again) {
  %object = alloca [32 x i8]
  store ptr @A, ptr %object
  br label %loop
loop:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr null) memory(none)
  store ptr @B, ptr %object
  br i1 %again, label %loop, label %done
done:
  ret void
}

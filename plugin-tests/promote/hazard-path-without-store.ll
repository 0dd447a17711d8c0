; One path leaves the allocation as it came.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

declare ptr @allocate()

; CHECK: call {{.*}}%callee(
define void @caller(i1 %which) {
  %object = call noalias ptr @allocate()
  br i1 %which, label %left, label %right
left:
  store ptr @A, ptr %object
  br label %join
right:
  br label %join
join:
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

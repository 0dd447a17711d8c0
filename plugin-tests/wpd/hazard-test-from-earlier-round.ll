; The assumed test is about the vptr of the loop's previous round.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object) {
entry:
  br label %loop
loop:
  %earlier = phi i1 [ false, %entry ], [ %test, %latch ]
  %is.first = phi i1 [ true, %entry ], [ false, %latch ]
  %vptr = load volatile ptr, ptr %object
  br i1 %is.first, label %latch, label %later
latch:
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"A")
  br label %loop
later:
  call void @llvm.assume(i1 %earlier)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

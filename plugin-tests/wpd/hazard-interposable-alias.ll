; A weak alias may come to mean another function.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@First = constant ptr @first, !type !0
@Second = constant ptr @second, !type !0
@second = weak alias void (ptr), ptr @first

define void @first(ptr %this) { ret void }

; CHECK: call void %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}

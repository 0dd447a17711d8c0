; A target that never returns is still a target.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@First = constant ptr @first, !type !0
@Second = constant ptr @second, !type !0

define i32 @first(ptr %this) { ret i32 1 }
declare void @raise() noreturn
define i32 @second(ptr %this) {
  call void @raise()
  unreachable
}

; CHECK: call i32 %callee(
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

!0 = !{i64 0, !"Base"}

; One class alone returns false.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@First = constant ptr @yes, !type !0
@Second = constant ptr @no, !type !0
@Third = constant ptr @yes, !type !0

define i1 @yes(ptr %this) { ret i1 true }
define i1 @no(ptr %this) { ret i1 false }

; CHECK: icmp ne ptr %vptr, @Second
define i1 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

!0 = !{i64 0, !"Base"}

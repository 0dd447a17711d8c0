; One vtable of public visibility keeps its type open, unless the user promises otherwise.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes=devirt-wpd | FileCheck %s
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s --check-prefix=PROMISED
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes=devirt-wpd \
; RUN:   -devirt-whole-program-visibility | FileCheck %s --check-prefix=PROMISED

@Hidden = constant ptr @run, !type !0, !vcall_visibility !1
@Public = internal constant ptr @run, !type !0

declare void @run(ptr)

; CHECK: call void %callee(
; PROMISED: call void @run(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}
!1 = !{i64 1}

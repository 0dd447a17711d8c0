; A type with a name may have vtables in other files, though all of those here are local.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='default<O2>' | FileCheck %s

@Local = internal constant ptr @run, !type !0, !vcall_visibility !1
@object = global ptr @Local

declare void @run(ptr)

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
!1 = !{i64 2}

; No valid program calls a pure virtual function.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@Abstract = constant ptr @__cxa_pure_virtual, !type !0
@Concrete = constant ptr @run, !type !0

declare void @__cxa_pure_virtual()
declare void @run(ptr)

; CHECK: call void @run(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}

; Clang makes the deleting destructor of an abstract class a trap, since nothing can call it.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@_ZTV4Base = constant [2 x ptr] [ptr @_ZN4BaseD0Ev, ptr @__cxa_pure_virtual], !type !0
@_ZTV4Leaf = constant [2 x ptr] [ptr @_ZN4LeafD0Ev, ptr @run], !type !0

define void @_ZN4BaseD0Ev(ptr %this) {
  call void @llvm.trap()
  unreachable
}
declare void @_ZN4LeafD0Ev(ptr)
declare void @__cxa_pure_virtual()
declare void @run(ptr)

; CHECK: call void @_ZN4LeafD0Ev(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}

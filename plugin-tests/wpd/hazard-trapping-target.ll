; Only an abstract class's destructor is a trap that nothing calls. These two must stay targets.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@_ZTV5Panel = constant [2 x ptr] [ptr @_ZN5Panel7setLED1Ev, ptr @__cxa_pure_virtual], !type !0
@_ZTV4Lamp = constant [2 x ptr] [ptr @other, ptr @other], !type !0, !type !1
@_ZTV8Immortal = constant [2 x ptr] [ptr @_ZN8ImmortalD0Ev, ptr @other], !type !1

define void @_ZN5Panel7setLED1Ev(ptr %this) {
  call void @llvm.trap()
  unreachable
}
define void @_ZN8ImmortalD0Ev(ptr %this) {
  call void @llvm.trap()
  unreachable
}
declare void @other(ptr)
declare void @__cxa_pure_virtual()

; CHECK-LABEL: @method_named_like_a_destructor(
; CHECK: call void %callee(
define void @method_named_like_a_destructor(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Panel")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; CHECK-LABEL: @destructor_of_a_concrete_class(
; CHECK: call void %callee(
define void @destructor_of_a_concrete_class(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Panel"}
!1 = !{i64 0, !"Base"}

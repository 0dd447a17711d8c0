; The body of a weak function is not the one that must run, so it is never inlined.
; RUN: %opt %s -S -passes=devirt-guard,devirt-inline -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

@_ZTV4Only = constant [1 x ptr] [ptr @method]

define weak void @method(ptr %this) { ret void }

; CHECK-LABEL: define void @caller(
; CHECK: call void @method(
define void @caller(ptr %object) "target-features"="+retpoline-indirect-calls" {
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

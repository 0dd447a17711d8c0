; The direct call keeps the variable arguments.
; RUN: %opt %s -S -passes=devirt-guard -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | \
; RUN:   FileCheck %s

@_ZTV4Only = constant [1 x ptr] [ptr @method]

define void @method(ptr %this, ...) { ret void }

; CHECK: call void (ptr, ...) @method(ptr %object, double 1.0
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void (ptr, ...) %callee(ptr %object, double 1.0)
  ret void
}

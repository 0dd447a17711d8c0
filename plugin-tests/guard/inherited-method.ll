; Where classes share a method, one compare of the function serves them all.
; RUN: %opt %s -S -passes=devirt-guard | FileCheck %s

@_ZTV4Base = constant [1 x ptr] [ptr @method]
@_ZTV4Leaf = constant [1 x ptr] [ptr @method]

define i32 @method(ptr %this) { ret i32 1 }

; CHECK: icmp eq ptr %callee, @method
; CHECK-NOT: icmp
; CHECK: call i32 %callee(
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; Every copy of a musttail call is one.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK-COUNT-2: musttail call i32 @
; CHECK: musttail call i32 %callee(
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = musttail call i32 %callee(ptr %shape)
  ret i32 %area
}

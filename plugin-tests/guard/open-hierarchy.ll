; Each likely class gets a compare and a direct call, and the indirect call stays behind them.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard | FileCheck %s

; CHECK: icmp eq ptr %vptr, @_ZTV6Circle
; CHECK: call i32 @_ZN6Circle4areaEv(ptr %shape)
; CHECK: icmp eq ptr %vptr, @_ZTV6Square
; CHECK: call i32 @_ZN6Square4areaEv(ptr %shape)
; CHECK: call i32 %callee(ptr %shape)
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

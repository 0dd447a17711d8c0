; Named under opt, the pass leaves nothing of ours in the IR.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S \
; RUN:   -passes=devirt-tag,devirt-guard,devirt-cleanup | FileCheck %s \
; RUN:   --implicit-check-not='!devirt' --implicit-check-not=threshold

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

; The calls that guards made direct are inlined, and no others.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes=devirt-guard,devirt-inline | \
; RUN:   FileCheck %s

; CHECK-LABEL: @caller(
; CHECK-NOT: call i32 @
; CHECK: call i32 %callee(
; CHECK-NOT: call i32 @
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; CHECK-LABEL: @direct(
; CHECK: call i32 @_ZN6Circle4areaEv(
define i32 @direct(ptr %shape) {
  %area = call i32 @_ZN6Circle4areaEv(ptr %shape)
  ret i32 %area
}

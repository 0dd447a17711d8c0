; A fallback is not guarded again.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard,devirt-guard | FileCheck %s

; CHECK-COUNT-2: icmp eq
; CHECK-NOT: icmp eq
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

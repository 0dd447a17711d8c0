; The option bounds the chain.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes='devirt-guard<max-targets=1>' | FileCheck \
; RUN:   %s

; CHECK: icmp eq
; CHECK-NOT: icmp eq
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; Microsoft's ABI is not modelled, and a remark says so.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (UnsupportedAbi)
; CHECK-NOT: icmp
; CHECK: %callee(
target triple = "x86_64-pc-windows-msvc"

define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

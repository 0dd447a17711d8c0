; The call authenticates its target, so it stays, and a remark says so.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (UnsupportedAbi)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape) [ "ptrauth"(i32 0, i64 1) ]
  ret i32 %area
}

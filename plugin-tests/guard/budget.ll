; With no room to grow, nothing is guarded.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes='devirt-guard<growth=0>' \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (Budget)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

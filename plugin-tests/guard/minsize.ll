; Code that is optimized for least size does not grow.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (OptimizedForSize)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) minsize {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

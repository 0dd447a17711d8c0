; Where a profile knows the targets, they are left to LLVM's own promotion.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (Profiled)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) !prof !0 {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !prof !1
  ret i32 %area
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"VP", i32 0, i64 1000, i64 1234, i64 1000}

; A function that never ran in the profile is cold.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (Cold)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) !prof !0 {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

!0 = !{!"function_entry_count", i64 0}

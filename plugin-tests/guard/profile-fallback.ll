; What LLVM's own promotion left over is not guessed at, even once it has no value profile.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: {{.*}}stays (Profiled)
; CHECK-NOT: guarded
define i32 @caller(ptr %shape) !prof !0 {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %is_circle = icmp eq ptr %callee, @_ZN6Circle4areaEv
  br i1 %is_circle, label %promoted, label %fallback
promoted:
  ret i32 3
fallback:
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

!0 = !{!"function_entry_count", i64 1000}

; Count mode has a counter for each guard, and one for the fallback.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<count>' | FileCheck \
; RUN:   %s

; CHECK-DAG: 500\09hit
; CHECK-DAG: 500\09miss
; CHECK-DAG: Circle::area()
; CHECK-DAG: @llvm.global_dtors
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

!0 = !{i32 500}

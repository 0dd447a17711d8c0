; A pass's parameter overrides the command line.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes=devirt-guard -devirt-limit=0 \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<limit=500>' \
; RUN:   -devirt-limit=0 -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=GUARDED

; SKIPPED: stays (Skipped)
; SKIPPED-NOT: icmp
; GUARDED: guarded (Guard)
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

!0 = !{i32 500}

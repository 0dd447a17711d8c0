; A glob matches the class of a target.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<skip-class=Circle>' \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<skip-class=Sq*>' \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S \
; RUN:   -passes='devirt-guard<skip-class=Triangle>' -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s --check-prefix=GUARDED

; SKIPPED: stays (Skipped)
; SKIPPED-NOT: icmp
; GUARDED: guarded (Guard)
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

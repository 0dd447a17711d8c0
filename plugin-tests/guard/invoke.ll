; Every copy of an invoke unwinds to the same place, whose phi learns of it.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK-COUNT-2: invoke i32 @
; CHECK: invoke i32 %callee(
; CHECK: failed:
; CHECK-NEXT: phi i32 [ 1, {{.*}} ], [ 1, {{.*}} ], [ 1, {{.*}} ]
define i32 @caller(ptr %shape) personality ptr @personality {
entry:
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = invoke i32 %callee(ptr %shape) to label %done unwind label %failed
done:
  ret i32 %area
failed:
  %code = phi i32 [ 1, %entry ]
  %exception = landingpad i32 cleanup
  ret i32 %code
}

declare i32 @personality(...)

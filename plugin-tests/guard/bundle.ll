; Every copy keeps the bundles.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK-COUNT-2: call i32 @{{.*}} [ "deopt"(i32 5) ]
; CHECK: call i32 %callee({{.*}} [ "deopt"(i32 5) ]
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape) [ "deopt"(i32 5) ]
  ret i32 %area
}

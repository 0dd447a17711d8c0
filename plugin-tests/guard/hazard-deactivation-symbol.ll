; The linker may patch a call that names a deactivation symbol, so it must stay a call.
; REQUIRES: llvm-22+
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard | FileCheck %s

@switch = external global i8

; CHECK-LABEL: @caller(
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape) [ "deactivation-symbol"(ptr @switch) ]
  ret i32 %area
}

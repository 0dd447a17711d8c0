; The loader may pick another body for a shared library's function.
; RUN: %opt -S -passes=devirt-inline %s | FileCheck %s

define i32 @target(ptr %this) { ret i32 1 }

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}

; CHECK-LABEL: @caller(
; CHECK: call i32 @target(
define i32 @caller(ptr %object) {
  %result = call i32 @target(ptr %object), !devirt.inline !{i32 1000}
  ret i32 %result
}

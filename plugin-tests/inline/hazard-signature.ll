; The call has another type than its target.
; RUN: %opt -S -passes=devirt-inline %s | FileCheck %s

define i32 @target(ptr %this, i32 %n) { ret i32 %n }

; CHECK-LABEL: @caller(
; CHECK: call i32 @target(
define i32 @caller(ptr %object) {
  %result = call i32 @target(ptr %object), !devirt.inline !{i32 1000}
  ret i32 %result
}

; The user said not to inline the target.
; RUN: %opt -S -passes=devirt-inline %s | FileCheck %s

define i32 @target(ptr %this) noinline { ret i32 1 }

; CHECK-LABEL: @caller(
; CHECK: call i32 @target(
define i32 @caller(ptr %object) {
  %result = call i32 @target(ptr %object), !devirt.inline !{i32 1000}
  ret i32 %result
}

; A callee that is larger than its plan said is inlined only while the spare growth lasts.
; RUN: %opt %s -S -passes=devirt-inline | FileCheck %s --check-prefix=SPARE
; RUN: %opt %s -S -passes='devirt-inline<growth=0>' | FileCheck %s --check-prefix=NONE

define void @callee(ptr %port) {
  store volatile i8 1, ptr %port
  store volatile i8 2, ptr %port
  store volatile i8 3, ptr %port
  store volatile i8 4, ptr %port
  store volatile i8 5, ptr %port
  store volatile i8 6, ptr %port
  ret void
}

; SPARE-NOT: call void
; NONE-LABEL: @planned(
; NONE-NOT: call void
define void @planned(ptr %port) {
  call void @callee(ptr %port), !devirt.inline !{i32 6}
  ret void
}

; NONE-LABEL: @unplanned(
; NONE: call void @callee(
define void @unplanned(ptr %port) {
  call void @callee(ptr %port), !devirt.inline !{i32 0}
  ret void
}

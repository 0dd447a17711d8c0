; A target that calls itself is inlined once.
; RUN: %opt %s -S -passes=devirt-inline | FileCheck %s

define void @countdown(ptr %port) {
  %more = load volatile i1, ptr %port
  br i1 %more, label %again, label %done
again:
  call void @countdown(ptr %port)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-COUNT-1: load volatile
; CHECK-NOT: load volatile
; CHECK: call void @countdown(
define void @caller(ptr %port) {
  call void @countdown(ptr %port), !devirt.inline !{i32 4}
  ret void
}

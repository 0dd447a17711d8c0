; A callee gets its own requests done first, even if it is larger than its caller. The copy of a
; request would become an invoke here, and lose its mark.
; RUN: %opt -S -passes=devirt-inline %s | FileCheck %s

; CHECK-LABEL: @outer(
; CHECK-NOT: {{@middle|@inner}}
; CHECK: invoke void @may_throw(
define void @outer() personality ptr @personality {
  invoke void @middle() to label %done unwind label %failed, !devirt.inline !{i32 4}
done:
  ret void
failed:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

define void @middle() {
  call void @inner(), !devirt.inline !{i32 1}
  fence acquire
  fence release
  fence seq_cst
  ret void
}

define void @inner() {
  call void @may_throw()
  ret void
}

declare void @may_throw()
declare i32 @personality(...)

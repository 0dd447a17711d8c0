; Each caller gets a copy, in which one guard covers the call.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize,devirt-guard | FileCheck \
; RUN:   %s

; CHECK: call void @[[RED:repeat.specialized[.0-9]*]](ptr @red
; CHECK: define internal void @[[RED]](
; CHECK-NOT: define
; CHECK: icmp eq ptr %callback, @red
; CHECK-NOT: icmp
; CHECK: call void %callback()
define void @repeat(ptr %callback, i1 %again) {
  br label %loop
loop:
  call void %callback()
  br i1 %again, label %loop, label %done
done:
  ret void
}

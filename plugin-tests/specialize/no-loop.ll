; A call outside loops is not worth a copy.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize | FileCheck %s

; CHECK-COUNT-3: call void @repeat(
define void @repeat(ptr %callback, i1 %again) {
  call void %callback()
  ret void
}

; A copy would define the label twice.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize | FileCheck %s

; CHECK-COUNT-3: call void @repeat(
define void @repeat(ptr %callback, i1 %again) {
  br label %loop
loop:
  call void %callback()
  call void asm sideeffect "here:", ""()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The linker may pick another body for a weak function.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize | FileCheck %s

; CHECK-COUNT-3: call void @repeat(
define weak void @repeat(ptr %callback, i1 %again) {
  br label %loop
loop:
  call void %callback()
  br i1 %again, label %loop, label %done
done:
  ret void
}

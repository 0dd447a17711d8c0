; Code that is optimized for size is not copied.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize | FileCheck %s

; CHECK-COUNT-3: call void @repeat(
define void @repeat(ptr %callback, i1 %again) optsize {
  br label %loop
loop:
  call void %callback()
  br i1 %again, label %loop, label %done
done:
  ret void
}

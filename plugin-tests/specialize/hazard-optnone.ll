; An optnone function stays as it is.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize | FileCheck %s

; CHECK-COUNT-3: call void @repeat(
define void @repeat(ptr %callback, i1 %again) noinline optnone {
  br label %loop
loop:
  call void %callback()
  br i1 %again, label %loop, label %done
done:
  ret void
}

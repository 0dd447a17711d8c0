; The limit holds for copies too.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes='devirt-specialize<limit=0>' | FileCheck \
; RUN:   %s

; CHECK-COUNT-3: call void @repeat(
define void @repeat(ptr %callback, i1 %again) {
  br label %loop
loop:
  call void %callback()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; A phi that feeds itself has no end of merges.
; RUN: cat %s %S/../wpd/Inputs/*.ll | %opt -S -passes=devirt-wpd -pass-remarks-analysis=devirt \
; RUN:   2>&1 | FileCheck %s

; CHECK: more than 256 values merge into this call
; CHECK: call void %callee(
define void @caller(ptr %object, i1 %again) {
entry:
  %first = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %first, metadata !"Base")
  call void @llvm.assume(i1 %test)
  br label %loop
loop:
  %vptr = phi ptr [ %first, %entry ], [ %vptr, %loop ]
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  br i1 %again, label %loop, label %done
done:
  ret void
}

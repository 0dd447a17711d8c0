; A function in which no edge leads back is spared LLVM's loop analysis.
; RUN: cat %s %S/../guard/Inputs/shapes.ll \
; RUN:   | %opt -disable-output -debug-pass-manager -passes=devirt-guard,devirt-inline 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='LoopAnalysis on straight'

; CHECK: Running pass: devirt-inline
; CHECK: Running analysis: LoopAnalysis on circling

define i32 @straight(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

define void @circling(ptr %shape) {
  br label %again
again:
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  %is_empty = icmp eq i32 %area, 0
  br i1 %is_empty, label %done, label %again
done:
  ret void
}

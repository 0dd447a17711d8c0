; A violated align is only poison.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NOT: call void @llvm.assume
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %skip) {
  %n = call i64 @measure(ptr align 16 %p)
  br i1 %skip, label %other, label %use
use:
  %first = load i64, ptr %p, align 1
  ret i64 %n
other:
  ret i64 -1
}

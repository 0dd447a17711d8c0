; A fact that nothing can use needs no assume.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NOT: call void @llvm.assume
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %skip) {
  %n = call i64 @measure(ptr noundef nonnull %p)
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

; The memory may be freed before the load.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn
declare void @release()

; CHECK-LABEL: @caller(
; CHECK-NOT: call void @llvm.assume
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %skip) {
  %n = call i64 @measure(ptr dereferenceable(8) %p)
  br i1 %skip, label %other, label %use
use:
  call void @release()
  %first = load i64, ptr %p, align 1
  ret i64 %n
other:
  ret i64 -1
}

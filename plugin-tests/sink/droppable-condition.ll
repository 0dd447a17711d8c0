; An assume about the result does not hold the call back. Its condition becomes true.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn
declare void @llvm.assume(i1)

; CHECK-LABEL: @caller(
; CHECK: call void @llvm.assume(i1 true){{$}}
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p) {
  %n = call i64 @measure(ptr %p)
  %small = icmp ult i64 %n, 100
  call void @llvm.assume(i1 %small)
  %skip = icmp eq ptr %p, null
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

; A bundle that uses the result does not hold the call back. It is retagged.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn
declare void @llvm.assume(i1)

; CHECK-LABEL: @caller(
; CHECK: "ignore"(i64 {{poison|undef}})
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p) {
  %n = call i64 @measure(ptr %p)
  call void @llvm.assume(i1 true) [ "noundef"(i64 %n) ]
  %skip = icmp eq ptr %p, null
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

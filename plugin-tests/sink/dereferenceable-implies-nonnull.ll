; Where null is invalid, what can be read is not null.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK: "nonnull"(ptr %p)
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p) {
  %n = call i64 @measure(ptr dereferenceable(8) %p)
  %skip = icmp eq ptr %p, null
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

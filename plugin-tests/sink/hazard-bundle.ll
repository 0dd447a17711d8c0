; A bundle may tie the call to its place.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p) {
  %n = call i64 @measure(ptr noundef nonnull %p) memory(none) [ "deopt"() ]
  %skip = icmp eq ptr %p, null
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

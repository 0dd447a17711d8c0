; A call that reads nothing sinks past a store.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(none) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK: use:
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p) {
  %n = call i64 @measure(ptr noundef nonnull %p)
  store i8 0, ptr %p
  %skip = icmp eq ptr %p, null
  br i1 %skip, label %other, label %use
use:
  ret i64 %n
other:
  ret i64 -1
}

; A block on the way has a store.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %which) {
  %n = call i64 @measure(ptr %p)
  br i1 %which, label %middle, label %other
middle:
  store i8 0, ptr %p
  br label %use
use:
  ret i64 %n
other:
  ret i64 0
}

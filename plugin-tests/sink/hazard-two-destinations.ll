; Both paths need the result.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %which) {
  %n = call i64 @measure(ptr %p)
  br i1 %which, label %left, label %right
left:
  ret i64 %n
right:
  ret i64 %n
}

; RUN: %opt %s -S -passes=devirt-sink | FileCheck %s --check-prefix=SUNK
; RUN: %opt %s -S -passes='devirt-sink<skip-function=caller>' | FileCheck %s
; RUN: %opt %s -S -passes='devirt-sink<skip-function=length>' | FileCheck %s

declare i64 @length(ptr) nounwind willreturn readonly

; SUNK: use:
; SUNK-NEXT: call i64 @length(
; CHECK: call i64 @length(
; CHECK-NEXT: br i1
define i64 @caller(ptr %text, i1 %wanted) {
  %length = call i64 @length(ptr %text)
  br i1 %wanted, label %use, label %skip
use:
  ret i64 %length
skip:
  ret i64 0
}

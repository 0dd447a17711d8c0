; In the loop, the call would run again and see its store.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @measure(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i64 @measure(
define i64 @caller(ptr %p, i1 %which) {
  %n = call i64 @measure(ptr %p)
  br label %loop
loop:
  store i64 %n, ptr %p
  br i1 %which, label %loop, label %done
done:
  ret i64 0
}

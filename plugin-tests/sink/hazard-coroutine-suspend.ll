; A coroutine may resume on another thread, where a call that reads no memory has another result.
; RUN: %opt -S -passes=devirt-sink %s | FileCheck %s

declare i64 @thread_id() memory(none) nounwind willreturn
declare i8 @llvm.coro.suspend(token, i1)

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i64 @thread_id()
define i64 @caller() presplitcoroutine {
  %before = call i64 @thread_id()
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %state, label %suspended [ i8 0, label %resumed ]
resumed:
  ret i64 %before
suspended:
  ret i64 0
}

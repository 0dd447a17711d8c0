; Of two functions that want each other inlined, the smaller is finished first.
; RUN: %opt -S -passes=devirt-inline %s | FileCheck %s

; CHECK-LABEL: @large(
; CHECK-COUNT-2: call void @work(
; CHECK-LABEL: @small(
define void @large(i1 %deeper) {
  call void @work()
  fence acquire
  br i1 %deeper, label %again, label %done
again:
  %next = call i1 @is_deeper()
  call void @small(i1 %next), !devirt.inline !{i32 2}
  br label %done
done:
  ret void
}

define void @small(i1 %deeper) {
  call void @large(i1 %deeper), !devirt.inline !{i32 8}
  ret void
}

declare void @work()
declare i1 @is_deeper()

; Our assumes go, and the user's stay.
; RUN: %opt -S -passes=devirt-cleanup %s | FileCheck %s

declare void @llvm.assume(i1)

; CHECK-NOT: "nonnull"
; CHECK: "align"(ptr %p, i64 8)
define void @caller(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ], !devirt.assume !{}
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  ret void
}

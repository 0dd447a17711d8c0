; An alias scope says nothing of a store in an earlier round of the loop that declares it.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

declare void @llvm.experimental.noalias.scope.decl(metadata)

; CHECK: call void %callee(
define void @caller(ptr %cell) {
entry:
  %object = alloca ptr
  store ptr @A, ptr %object
  store volatile ptr %object, ptr %cell
  br label %round
round:
  %is_last = phi i1 [ false, %entry ], [ true, %replace ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br i1 %is_last, label %use, label %replace
replace:
  %same = load volatile ptr, ptr %cell
  store ptr @B, ptr %same, !noalias !0
  br label %round
use:
  %vptr = load ptr, ptr %object, !alias.scope !0
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

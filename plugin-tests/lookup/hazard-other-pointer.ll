; Only null and parts of the object are results, and only if the method does nothing else.
; RUN: cat %S/Inputs/kind.ll %s %{nodes} > %t
; RUN: %{link} %t | FileCheck %s --check-prefix=PLAIN
; RUN: sed '/^define.*@pair_leaf(/s/null/@kind/' %t | %{link} | FileCheck %s
; RUN: sed '/^define.*@pair_leaf(/s/define/define weak/' %t | %{link} | FileCheck %s
; RUN: sed '/^define.*@pair_leaf(/s/ret/store i8 0, ptr %%this &/' %t | %{link} | FileCheck %s

; PLAIN-LABEL: @as_leaf(
; PLAIN: icmp ult
; CHECK-LABEL: @as_leaf(
; CHECK-NOT: icmp ult
; CHECK: ret ptr
define ptr @as_leaf(ptr %node) {
  %vptr = load ptr, ptr %node
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %leaf = call ptr %callee(ptr %node)
  ret ptr %leaf
}

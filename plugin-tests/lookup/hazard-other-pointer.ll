; Only `this` and null are results. A weak method's are not known, and a row must have them all.
; RUN: cat %S/Inputs/kind.ll %s %{nodes} | %{link} | FileCheck %s --check-prefix=PLAIN
; RUN: cat %S/Inputs/kind.ll %s %{nodes} | sed '/@pair_leaf(/s/null/@kind/' | %{link} | FileCheck %s
; RUN: cat %S/Inputs/kind.ll %s %{nodes} | sed '/@pair_leaf(/s/define/define weak/' | %{link} \
; RUN:   | FileCheck %s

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

; A result that is only tested for one class gets that class's own guard first.
; RUN: cat %s %{nodes} | %{link} | FileCheck %s

; CHECK-LABEL: @is_pair(
; CHECK: icmp eq ptr %vptr, {{.*}}@_ZTV4Pair
; CHECK: icmp ult i64 {{.*}}, 3
; CHECK: call i32 %callee(
define i1 @is_pair(ptr %node) {
  %vptr = load ptr, ptr %node
  %callee = load ptr, ptr %vptr
  %kind = call i32 %callee(ptr %node)
  %is_pair = icmp eq i32 %kind, -22
  ret i1 %is_pair
}

; CHECK-LABEL: @as_leaf(
; CHECK: icmp eq ptr %vptr, {{.*}}@_ZTV4Leaf
; CHECK: icmp ult i64 {{.*}}, 3
; CHECK: call ptr %callee(
define ptr @as_leaf(ptr %node) {
  %vptr = load ptr, ptr %node
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %leaf = call ptr %callee(ptr %node)
  ret ptr %leaf
}

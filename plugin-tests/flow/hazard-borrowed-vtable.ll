; An object's borrowed vtable may name a function that its library hides.
; RUN: %opt %s -S -passes=devirt-guard | FileCheck %s

@_ZTV6Stream = available_externally constant [1 x ptr] [ptr @hidden_there]
declare void @hidden_there(ptr)

; CHECK-LABEL: @caller(
; CHECK-NOT: icmp
; CHECK: call void %callee(
define void @caller() {
  %object = alloca ptr
  store ptr @_ZTV6Stream, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

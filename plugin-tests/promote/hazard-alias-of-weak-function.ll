; The alias keeps this body even if the linker picks another for the function's own name.
; RUN: %opt %s -S -passes=devirt-promote,devirt-guard | FileCheck %s

@table = internal constant [1 x ptr] [ptr @fixed]
@fixed = internal alias void (ptr), ptr @replaceable
define weak void @replaceable(ptr %this) { ret void }

; CHECK-LABEL: @caller(
; CHECK-NOT: @replaceable
define void @caller() {
  %object = alloca ptr
  store ptr @table, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

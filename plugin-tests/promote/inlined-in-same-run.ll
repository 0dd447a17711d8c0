; The call graph learns of the new call, so the inliner takes it in the same walk.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes='cgscc(devirt<2>(inline,devirt-promote))' \
; RUN:   | FileCheck %s

@table = constant ptr @method

define void @method(ptr %this) {
  call void @opaque()
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NOT: @method
; CHECK: call void @opaque()
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @table, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

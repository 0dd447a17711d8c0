; The program may change a table that is not constant.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

@table = global ptr @a.first

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @table, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

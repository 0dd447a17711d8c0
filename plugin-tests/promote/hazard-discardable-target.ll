; The target goes if the linker keeps another file's copy of its comdat.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

$table = comdat any
@table = linkonce_odr constant ptr @local, comdat

define internal void @local(ptr %this) comdat($table) { ret void }

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @table, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

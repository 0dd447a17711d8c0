; The copy brings only half of the vptr.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

@image = constant ptr @A

; CHECK: call {{.*}}%callee(
define void @caller() {
  %object = alloca [32 x i8]
  store ptr @B, ptr %object
  call void @llvm.memcpy.p0.p0.i64(ptr %object, ptr @image, i64 4, i1 false)
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

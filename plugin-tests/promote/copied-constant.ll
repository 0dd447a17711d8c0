; The object is copied from a constant image.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote | FileCheck %s

@image = constant { ptr, i64 } { ptr @A, i64 1 }

; CHECK: call void @a.first(
define void @caller() {
  %object = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %object, ptr @image, i64 16, i1 false)
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; Every vtable has the same function.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void @shared(ptr %object)
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; The assume says that the object is not of the type.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"A")
  %not = xor i1 %test, true
  call void @llvm.assume(i1 %not)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

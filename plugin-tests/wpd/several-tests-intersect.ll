; Neither type decides the call, but only one class has both.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void @b.run(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %first = call i1 @llvm.type.test(ptr %vptr, metadata !"A or B")
  call void @llvm.assume(i1 %first)
  %second = call i1 @llvm.type.test(ptr %vptr, metadata !"B or C")
  call void @llvm.assume(i1 %second)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

; One arm says nothing, so the whole is unknown.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object, ptr %other, i1 %which) {
  %x = load ptr, ptr %object
  %y = load ptr, ptr %other
  %x.test = call i1 @llvm.type.test(ptr %x, metadata !"A")
  %y.test = call i1 @llvm.type.test(ptr %y, metadata !"B")
  %vptr = select i1 %which, ptr %x, ptr %y
  %test = select i1 %which, i1 %x.test, i1 true
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

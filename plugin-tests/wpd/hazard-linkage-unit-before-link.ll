; Other files of the link may derive from a hidden class, so a compile proves nothing.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='default<O2>' | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

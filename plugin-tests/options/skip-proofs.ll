; The limit and the skip list hold for proven calls too.
; RUN: cat %s %S/../wpd/Inputs/*.ll | %opt -S -passes='devirt-wpd<limit=0>' | FileCheck %s
; RUN: cat %s %S/../wpd/Inputs/*.ll | %opt -S -passes='devirt-wpd<skip-function=caller>' | \
; RUN:   FileCheck %s
; RUN: cat %s %S/../wpd/Inputs/*.ll | %opt -S -passes='devirt-wpd<skip-function=shared>' | \
; RUN:   FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

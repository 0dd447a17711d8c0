; A public type test takes the promise, whatever the vtables say.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' | \
; RUN:   FileCheck %s --check-prefix=PROMISED

; CHECK: call void %callee(
; PROMISED: call void @shared(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.public.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

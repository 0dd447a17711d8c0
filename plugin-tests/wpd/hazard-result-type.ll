; The call expects another type than the targets return.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call i64 %callee(
define i64 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %result = call i64 %callee(ptr %object)
  ret i64 %result
}

; The call passes another type than the targets take.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call i32 %callee(
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 32
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object, i64 1)
  ret i32 %result
}

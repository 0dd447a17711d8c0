; Every target returns the same constant.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK-NOT: %callee(
; CHECK: ret i32 7
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

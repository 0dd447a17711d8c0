; One class alone returns true.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: [[IS_B:%.*]] = icmp eq ptr %vptr, @B
; CHECK-NOT: %callee(
; CHECK: ret i1 [[IS_B]]
define i1 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

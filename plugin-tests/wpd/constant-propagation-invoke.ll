; Each class returns its own constant, and the call is an invoke.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: [[PLACE:%.*]] = getelementptr i8, ptr %vptr, i64 -4
; CHECK-NEXT: [[SIZE:%.*]] = load i32, ptr [[PLACE]]
; CHECK-NOT: %callee(
; CHECK: ret i32 [[SIZE]]
define i32 @caller(ptr %object) personality ptr @personality {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 24
  %callee = load ptr, ptr %slot
  %result = invoke i32 %callee(ptr %object) to label %done unwind label %failed
done:
  ret i32 %result
failed:
  %exception = landingpad i32 cleanup
  resume i32 %exception
}

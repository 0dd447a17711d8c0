; One class alone returns true, and the call is an invoke.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: [[IS_B:%.*]] = icmp eq ptr %vptr, @B
; CHECK-NOT: %callee(
; CHECK: ret i1 [[IS_B]]
define i1 @caller(ptr %object) personality ptr @personality {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %result = invoke i1 %callee(ptr %object) to label %done unwind label %failed
done:
  ret i1 %result
failed:
  %exception = landingpad i32 cleanup
  resume i32 %exception
}

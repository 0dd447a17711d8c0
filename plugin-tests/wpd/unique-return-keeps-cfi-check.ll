; One class alone returns true. The check of the checked load must stay.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: [[VALID:%.*]] = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
; CHECK: br i1 [[VALID]], label %good, label %bad
; CHECK: [[IS_B:%.*]] = icmp eq ptr %vptr, @B
; CHECK-NOT: %callee(
; CHECK: ret i1 [[IS_B]]
define i1 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %pair = call { ptr, i1 } @llvm.type.checked.load(ptr %vptr, i32 16, metadata !"Base")
  %valid = extractvalue { ptr, i1 } %pair, 1
  br i1 %valid, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  %callee = extractvalue { ptr, i1 } %pair, 0
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

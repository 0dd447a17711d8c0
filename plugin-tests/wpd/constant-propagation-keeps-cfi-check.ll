; Each class returns its own constant. The check of the checked load must stay.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: [[VALID:%.*]] = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
; CHECK: br i1 [[VALID]], label %good, label %bad
; CHECK: [[PLACE:%.*]] = getelementptr i8, ptr %vptr, i64 -4
; CHECK-NEXT: [[SIZE:%.*]] = load i32, ptr [[PLACE]]
; CHECK-NOT: %callee(
; CHECK: ret i32 [[SIZE]]
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %pair = call { ptr, i1 } @llvm.type.checked.load(ptr %vptr, i32 24, metadata !"Base")
  %valid = extractvalue { ptr, i1 } %pair, 1
  br i1 %valid, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  %callee = extractvalue { ptr, i1 } %pair, 0
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

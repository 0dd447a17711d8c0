; The object is known, and of the wrong class. LLVM drops the check of a checked load that has no
; indirect call left, so the check must not depend on that call.
; RUN: cat %s %S/Inputs/classes.ll | %opt -S -passes=devirt-promote,wholeprogramdevirt \
; RUN:   | FileCheck %s

@Other = constant ptr @b.first, !type !{i64 0, !"Other"}

declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)

; CHECK: [[VALID:%.*]] = call i1 @llvm.type.test(ptr %vptr, metadata !"Other")
; CHECK: br i1 [[VALID]], label %good, label %bad
define void @caller() {
  %object = alloca ptr
  store ptr @A, ptr %object
  %vptr = load ptr, ptr %object
  %pair = call { ptr, i1 } @llvm.type.checked.load(ptr %vptr, i32 0, metadata !"Other")
  %valid = extractvalue { ptr, i1 } %pair, 1
  br i1 %valid, label %good, label %bad
bad:
  ret void
good:
  %callee = extractvalue { ptr, i1 } %pair, 0
  call void %callee(ptr %object)
  ret void
}

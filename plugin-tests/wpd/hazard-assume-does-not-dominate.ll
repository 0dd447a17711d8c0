; One path reaches the call without the assume.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object, i1 %which) {
  %vptr = load ptr, ptr %object
  br i1 %which, label %tested, label %join
tested:
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"A")
  call void @llvm.assume(i1 %test)
  br label %join
join:
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

; Each edge tests the vptr that the other edge delivers.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void %callee(
define void @caller(ptr %object, ptr %other, i1 %which) {
  %x = load ptr, ptr %object
  %y = load ptr, ptr %other
  br i1 %which, label %left, label %right
left:
  %left.test = call i1 @llvm.type.test(ptr %x, metadata !"A")
  br label %join
right:
  %right.test = call i1 @llvm.type.test(ptr %y, metadata !"A")
  br label %join
join:
  %vptr = phi ptr [ %y, %left ], [ %x, %right ]
  %test = phi i1 [ %left.test, %left ], [ %right.test, %right ]
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

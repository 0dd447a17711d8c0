; An assume of a phi of tests bounds the phi of their vptrs.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: call void @shared(
define void @caller(ptr %object, ptr %other, i1 %which) {
  %x = load ptr, ptr %object
  %y = load ptr, ptr %other
  br i1 %which, label %left, label %right
left:
  %left.test = call i1 @llvm.type.test(ptr %x, metadata !"A")
  br label %join
right:
  %right.test = call i1 @llvm.type.test(ptr %y, metadata !"B")
  br label %join
join:
  %vptr = phi ptr [ %x, %left ], [ %y, %right ]
  %test = phi i1 [ %left.test, %left ], [ %right.test, %right ]
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

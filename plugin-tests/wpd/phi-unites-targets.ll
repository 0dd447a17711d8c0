; The call has the targets of both edges.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: icmp eq ptr %vptr, @B
define i1 @caller(ptr %object, ptr %other, i1 %which) {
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
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

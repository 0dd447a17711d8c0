; LLVM lowers a merged test of a type without vtables to false, and would then delete the path.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd,wholeprogramdevirt,lowertypetests | \
; RUN:   FileCheck %s

; CHECK-LABEL: @caller(
; CHECK-NOT: false
; CHECK: call void %callee(
define void @caller(ptr %object, ptr %other, i1 %which) {
  %x = load ptr, ptr %object
  %y = load ptr, ptr %other
  br i1 %which, label %left, label %right
left:
  %left.test = call i1 @llvm.type.test(ptr %x, metadata !"Elsewhere")
  br label %join
right:
  %right.test = call i1 @llvm.type.test(ptr %y, metadata !"Nowhere")
  br label %join
join:
  %vptr = phi ptr [ %x, %left ], [ %y, %right ]
  %test = phi i1 [ %left.test, %left ], [ %right.test, %right ]
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

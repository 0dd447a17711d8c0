; Adds up what each object of a list returns. The comments are places for a test to edit.
define i32 @one(ptr %this) { ret i32 1 }

define void @sum(ptr %first, ptr %total) {
entry:
  br label %loop
loop:
  %object = phi ptr [ %first, %entry ], [ %next, %tail ]
  %callee = load ptr, ptr %object, !tbaa !0
  %is_one = icmp eq ptr %callee, @one
  br i1 %is_one, label %hit, label %miss
hit:
  %direct = call i32 @one(ptr %object), !devirt.inline !{i32 0}
  br label %tail
miss:
  %indirect = call i32 %callee(ptr %object), !devirt.settled !{}
  br label %tail ; MISS
tail:
  %amount = phi i32 [ %direct, %hit ], [ %indirect, %miss ]
  %before = load i32, ptr %total, !tbaa !1
  %after = add i32 %before, %amount
  store i32 %after, ptr %total, !tbaa !1 ; STORE
  %link = getelementptr i8, ptr %object, i64 8
  %next = load ptr, ptr %link, !tbaa !0
  %is_last = icmp eq ptr %next, null
  br i1 %is_last, label %done, label %loop
done:
  ret void
}

declare void @opaque()
declare void @llvm.sideeffect()
declare token @llvm.coro.save(ptr)

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"pointer", !4}
!3 = !{!"int", !4}
!4 = !{!"types"}
!5 = !{!6}
!6 = distinct !{!6, !7}
!7 = distinct !{!7}
!8 = distinct !{}

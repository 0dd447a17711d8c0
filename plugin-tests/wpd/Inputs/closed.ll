; Three classes of a closed hierarchy. All are a "Base"; the other types name their members.
; The slots are: 0 shared, 8 seven, 16 is_b, 24 size, 32 plus, 40 run.

@A = internal constant [6 x ptr] [
  ptr @shared, ptr @a.seven, ptr @a.is_b, ptr @a.size, ptr @a.plus, ptr @a.run
], !type !100, !type !101, !type !103, !vcall_visibility !110
define i32 @a.seven(ptr %this) { ret i32 7 }
define i1 @a.is_b(ptr %this) { ret i1 false }
define i32 @a.size(ptr %this) { ret i32 1 }
define i32 @a.plus(ptr %this, i32 %n) {
  %sum = add i32 %n, 1
  ret i32 %sum
}
declare void @a.run(ptr)

@B = internal constant [6 x ptr] [
  ptr @shared, ptr @b.seven, ptr @b.is_b, ptr @b.size, ptr @b.plus, ptr @b.run
], !type !100, !type !102, !type !103, !type !104, !vcall_visibility !110
define i32 @b.seven(ptr %this) { ret i32 7 }
define i1 @b.is_b(ptr %this) { ret i1 true }
define i32 @b.size(ptr %this) { ret i32 2 }
define i32 @b.plus(ptr %this, i32 %n) {
  %sum = add i32 %n, 2
  ret i32 %sum
}
declare void @b.run(ptr)

@C = internal constant [6 x ptr] [
  ptr @shared, ptr @c.seven, ptr @c.is_b, ptr @c.size, ptr @c.plus, ptr @c.run
], !type !100, !type !104, !vcall_visibility !110
define i32 @c.seven(ptr %this) { ret i32 7 }
define i1 @c.is_b(ptr %this) { ret i1 false }
define i32 @c.size(ptr %this) { ret i32 3 }
define i32 @c.plus(ptr %this, i32 %n) {
  %sum = add i32 %n, 3
  ret i32 %sum
}
declare void @c.run(ptr)

declare void @shared(ptr)

!100 = !{i64 0, !"Base"}
!101 = !{i64 0, !"A"}
!102 = !{i64 0, !"B"}
!103 = !{i64 0, !"A or B"}
!104 = !{i64 0, !"B or C"}
!110 = !{i64 1}

@_ZTV4Huge = internal constant { [3 x ptr], [4096 x i8] } { [3 x ptr] [ptr null, ptr null, ptr @huge_kind], [4096 x i8] zeroinitializer }

define i32 @huge_kind(ptr %this) { ret i32 99 }

define void @make_huge(ptr %huge) {
  store ptr getelementptr (i8, ptr @_ZTV4Huge, i64 16), ptr %huge
  ret void
}

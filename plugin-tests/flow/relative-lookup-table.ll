; Late in a link, a factory's switch has become a relative table of vptrs. Its classes are made too.
; RUN: %opt -passes=devirt-guard -S %s | FileCheck %s

@_ZTV1A = internal constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @a] }
@_ZTV1B = internal constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @b] }
@table = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @_ZTV1A, i64 16) to i64), i64 ptrtoint (ptr @table to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @_ZTV1B, i64 16) to i64), i64 ptrtoint (ptr @table to i64)) to i32)
]

; CHECK-LABEL: define i32 @make_and_call(
; CHECK-DAG: call i32 @a(
; CHECK-DAG: call i32 @b(
define i32 @make_and_call(i32 %offset) {
  %object = call noalias ptr @allocate(i64 8)
  %chosen = call ptr @llvm.load.relative.i32(ptr @table, i32 %offset)
  store ptr %chosen, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

define internal i32 @a(ptr %this) {
  ret i32 1
}

define internal i32 @b(ptr %this) {
  ret i32 2
}

declare ptr @allocate(i64)
declare ptr @llvm.load.relative.i32(ptr, i32)

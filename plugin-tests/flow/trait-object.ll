; A Rust method's `self` is the object that was paired with its vtable.
; RUN: %opt %s -disable-output -passes=devirt-guard -pass-remarks=devirt 2>&1 | FileCheck %s

@stored_table = private constant <{ [24 x i8], ptr }> <{ [24 x i8] zeroinitializer, ptr @stored }>
@passed_table = private constant <{ [24 x i8], ptr }> <{ [24 x i8] zeroinitializer, ptr @passed }>
@first_object = internal global ptr @first
@second_object = internal global ptr @second

define internal i32 @first() { ret i32 1 }
define internal i32 @second() { ret i32 2 }

define void @make() {
  %pair = alloca [2 x ptr]
  %table = getelementptr i8, ptr %pair, i64 8
  store ptr @first_object, ptr %pair
  store ptr @stored_table, ptr %table
  call void @keep(ptr @second_object, ptr @passed_table)
  ret void
}

define internal void @keep(ptr %object, ptr %table) { ret void }

; CHECK-DAG: guarded (Guard): first{{$}}
define internal i32 @stored(ptr %self) {
  %callee = load ptr, ptr %self
  %result = call i32 %callee()
  ret i32 %result
}

; CHECK-DAG: guarded (Guard): second{{$}}
define internal i32 @passed(ptr %self) {
  %callee = load ptr, ptr %self
  %result = call i32 %callee()
  ret i32 %result
}

; A slot is read from the vtable that the pointer names, wherever that lies in the merged constant.
; RUN: cat %s %S/Inputs/merged.ll | %opt -S -passes=devirt-promote | FileCheck %s

; CHECK-LABEL: @local_square
; CHECK: call i32 @square_area(
define i32 @local_square() {
  %shape = alloca ptr
  store ptr getelementptr (i8, ptr @_ZTV6Square, i64 16), ptr %shape
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; An alias of a single word is only a label, and does not bound what may be read through it.
@label = alias ptr, getelementptr (i8, ptr @0, i64 40)

; CHECK-LABEL: @through_label
; CHECK: call i32 @square_area(
define i32 @through_label() {
  %shape = alloca ptr
  store ptr getelementptr (i8, ptr @label, i64 8), ptr %shape
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; The intrinsic must stay in the entry block.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard | FileCheck %s

declare void @llvm.localescape(...)

; CHECK-LABEL: @caller(
; CHECK-NOT: icmp
define i32 @caller(ptr %shape) {
  %local = alloca i32
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  call void (...) @llvm.localescape(ptr %local)
  ret i32 %area
}

; Each constant argument has its own table. Any other argument leaves ordinary guards.
; RUN: cat %s %{nodes} | %{link} | FileCheck %s

; CHECK: @devirt.results = private constant [3 x i32] [i32 5, i32 10, i32 45]
; CHECK-LABEL: @constant(
; CHECK: @devirt.results
define i32 @constant(ptr %node) {
  %vptr = load ptr, ptr %node
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %weight = call i32 %callee(ptr %node, i32 5)
  ret i32 %weight
}

; CHECK-LABEL: @variable(
; CHECK-NOT: @devirt.results
; CHECK: mul i32 %n, 9
; CHECK-NOT: @devirt.results
define i32 @variable(ptr %node, i32 %n) {
  %vptr = load ptr, ptr %node
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %weight = call i32 %callee(ptr %node, i32 %n)
  ret i32 %weight
}

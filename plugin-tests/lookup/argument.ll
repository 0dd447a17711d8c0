; A call with an argument keeps ordinary guards, since each value would need its own table.
; RUN: cat %s %{nodes} | %{link} | FileCheck %s --implicit-check-not=devirt.results

; CHECK-LABEL: @weight(
; CHECK: icmp eq ptr %vptr, {{.*}}@_ZTV
define i32 @weight(ptr %node) {
  %vptr = load ptr, ptr %node
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %weight = call i32 %callee(ptr %node, i32 5)
  ret i32 %weight
}

; Targets that are too large to inline pay for a guard only under retpolines.
; RUN: %opt %s -S -passes='devirt-guard<inline-size=0>' -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

@_ZTV1A = constant [1 x ptr] [ptr @a]
@_ZTV1B = constant [1 x ptr] [ptr @b]
@_ZTV1C = constant [1 x ptr] [ptr @c]
@_ZTV1D = constant [1 x ptr] [ptr @d]

define i32 @a(ptr %this) {
  %field = load i32, ptr %this
  ret i32 %field
}
define i32 @b(ptr %this) {
  %field = load i32, ptr %this
  ret i32 %field
}
define i32 @c(ptr %this) {
  %field = load i32, ptr %this
  ret i32 %field
}
define i32 @d(ptr %this) {
  %field = load i32, ptr %this
  ret i32 %field
}

; CHECK-DAG: stays (LargeTargets)
; CHECK-DAG: guarded (Guard)
; CHECK-LABEL: @plain(
; CHECK-NOT: icmp
define i32 @plain(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; CHECK-LABEL: @retpolines(
; CHECK: icmp eq ptr %vptr
define i32 @retpolines(ptr %shape) "target-features"="+retpoline-indirect-calls" {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; A vtable that a library emits may hold functions that are hidden there.
; RUN: %opt %s -S -passes=devirt-guard -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | \
; RUN:   FileCheck %s

@_ZTV4Only = available_externally constant [1 x ptr] [ptr @method]

declare i32 @method(ptr)

; CHECK: remark: {{.*}}stays (NoCandidates)
; CHECK-NOT: icmp
; CHECK: %callee(
define i32 @caller(ptr %shape) "target-features"="+retpoline-indirect-calls" {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

; A function of another calling convention is no candidate.
; RUN: %opt %s -S -passes=devirt-guard -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | \
; RUN:   FileCheck %s

@_ZTV4Only = constant [1 x ptr] [ptr @method]

define void @method(ptr %this) { ret void }

; CHECK: remark: {{.*}}stays (NoCandidates)
; CHECK-NOT: icmp
; CHECK: %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call fastcc void %callee(ptr %object)
  ret void
}

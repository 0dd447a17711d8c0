; The direct call still copies its argument.
; RUN: %opt %s -S -passes=devirt-guard -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | \
; RUN:   FileCheck %s

@_ZTV4Only = constant [1 x ptr] [ptr @method]

define void @method(ptr %this, ptr byval(i128) align 16 %value) { ret void }

; CHECK: call void @method(ptr %object, ptr byval(i128) align 16 %value)
define void @caller(ptr %object, ptr %value) {
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object, ptr byval(i128) align 16 %value)
  ret void
}

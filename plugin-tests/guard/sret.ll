; The receiver comes after the address of a returned struct.
; RUN: %opt %s -S -passes=devirt-guard -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | \
; RUN:   FileCheck %s

@_ZTV4Only = constant [1 x ptr] [ptr @method]

define void @method(ptr sret(i128) %out, ptr %this) { ret void }

; CHECK: icmp eq ptr %vptr, @_ZTV4Only
; CHECK: call void @method(ptr sret(i128) %out, ptr %object)
define void @caller(ptr %object, ptr %out) {
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee(ptr sret(i128) %out, ptr %object)
  ret void
}

; What a guard compares loses `unnamed_addr`, so that nothing else is folded into it.
; RUN: %opt %s -S -passes=devirt-guard | FileCheck %s

; CHECK: @_ZTV4Cube = constant
@_ZTV4Cube = unnamed_addr constant [1 x ptr] [ptr @volume]
@hook = internal global ptr @callback

define i32 @volume(ptr %this) unnamed_addr { ret i32 8 }
; CHECK: define internal void @callback() {
define internal void @callback() unnamed_addr { ret void }

define i32 @caller(ptr %shape) {
  %hook = load ptr, ptr @hook
  call void %hook()
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %volume = call i32 %callee(ptr %shape)
  ret i32 %volume
}

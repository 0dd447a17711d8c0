; Making a call direct must not let `alwaysinline` reach a body that cannot be inlined there.
; RUN: %opt %s -S -passes='devirt-guard,always-inline' | FileCheck %s

@naked_hook = internal global ptr @naked
@strict_hook = internal global ptr @strict

define internal void @naked() naked noinline {
  call void asm sideeffect "ret", ""()
  ret void
}
define internal void @strict() alwaysinline strictfp { ret void }

; CHECK-LABEL: @flattened(
; CHECK: call void @naked()
define void @flattened() {
  %callee = load ptr, ptr @naked_hook
  call void %callee() alwaysinline
  ret void
}

; CHECK-LABEL: @lax(
; CHECK: call void @strict()
define void @lax() {
  %callee = load ptr, ptr @strict_hook
  call void %callee()
  ret void
}

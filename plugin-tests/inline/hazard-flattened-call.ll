; `flatten` puts alwaysinline on a call, which must go when its callee may be interposed.
; RUN: %opt %s -S -passes=devirt-inline | FileCheck %s
; RUN: %opt %s -S -passes='thinlto<O2>' | FileCheck %s

@state = global i32 0
define i32 @exported() {
  %state = load volatile i32, ptr @state
  ret i32 %state
}

; CHECK-LABEL: @caller(
; CHECK: call i32 @exported()
define i32 @caller() {
  %result = call i32 @exported() alwaysinline, !devirt.inline !{i32 0}
  ret i32 %result
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}

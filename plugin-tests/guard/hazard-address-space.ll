; A function in another address space cannot be this call's callee.
; RUN: %opt %s -S -passes=devirt-guard | FileCheck %s

@table = constant [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @far to ptr)]
define void @far() addrspace(1) { ret void }

; CHECK-LABEL: @caller(
; CHECK-NOT: @far
define void @caller(ptr %operations) {
  %callee = load ptr, ptr %operations
  call void %callee()
  ret void
}

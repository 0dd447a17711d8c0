; Check mode compares with the real target, and falls back.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='devirt-wpd<check=fallback>' | FileCheck %s

; CHECK-NOT: call void @llvm.assume
; CHECK: icmp eq ptr %callee, @shared
; CHECK: call void @shared(
; CHECK-NOT: call void @llvm.trap
; CHECK: call void %callee(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

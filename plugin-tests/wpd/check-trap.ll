; Check mode says which call went elsewhere, and traps.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='devirt-wpd<check=trap>' | FileCheck %s

; CHECK: devirt: call {{[0-9]+}} in caller has a target that was ruled out
; CHECK: icmp eq ptr %callee, @shared
; CHECK: call void @shared(
; CHECK: call void @llvm.trap()
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

; Check mode covers the strategies that replace a call with its result.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='devirt-wpd<check=fallback>' | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK-COUNT-3: icmp eq ptr %callee, @{{.}}.seven
; CHECK: call i32 %callee(
define i32 @uniform(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

; CHECK-LABEL: @unique(
; CHECK-COUNT-3: icmp eq ptr %vptr, @
; CHECK: call i1 %callee(
define i1 @unique(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

; CHECK-LABEL: @constant(
; CHECK-COUNT-3: icmp eq ptr %vptr, @
; CHECK: call i32 %callee(
define i32 @constant(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 24
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

; What is merged here is the slot's address. It is no vptr, so it equals no address point and has
; no constants in front of it.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK-LABEL: @unique(
; CHECK-NOT: icmp eq ptr %slot, @B{{$}}
; CHECK: ret i1
; CHECK-LABEL: @constant(
; CHECK-NOT: ptr %slot, i64 -4{{$}}
; CHECK: ret i32
define i1 @unique(ptr %object, ptr %other, i1 %which) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %left = getelementptr i8, ptr %vptr, i64 16
  %other.vptr = load ptr, ptr %other
  %other.test = call i1 @llvm.type.test(ptr %other.vptr, metadata !"Base")
  call void @llvm.assume(i1 %other.test)
  %right = getelementptr i8, ptr %other.vptr, i64 16
  %slot = select i1 %which, ptr %left, ptr %right
  %callee = load ptr, ptr %slot
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

define i32 @constant(ptr %object, ptr %other, i1 %which) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %left = getelementptr i8, ptr %vptr, i64 24
  %other.vptr = load ptr, ptr %other
  %other.test = call i1 @llvm.type.test(ptr %other.vptr, metadata !"Base")
  call void @llvm.assume(i1 %other.test)
  %right = getelementptr i8, ptr %other.vptr, i64 24
  %slot = select i1 %which, ptr %left, ptr %right
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

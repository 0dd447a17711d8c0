; Each list of constant arguments gets its own constants, which do not overlap.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK-DAG: @A.devirt = {{.*}} c"{{.*}}!\00\00\00\11\00\00\00"
; CHECK-DAG: @C.devirt = {{.*}} c"{{.*}}#\00\00\00\13\00\00\00"
; CHECK-LABEL: @sixteen(
; CHECK: ptr %vptr, i64 -4
; CHECK-LABEL: @thirty_two(
; CHECK: ptr %vptr, i64 -8
define i32 @sixteen(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 32
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object, i32 16)
  ret i32 %result
}

define i32 @thirty_two(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 32
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object, i32 32)
  ret i32 %result
}

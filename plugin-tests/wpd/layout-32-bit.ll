; With 32-bit pointers, slots and address points are four bytes apart.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

target datalayout = "e-p:32:32"

; CHECK-DAG: @Second.devirt = {{.*}}\02\00\00\00"{{.*}} !type [[TYPE:![0-9]+]]
@First = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @first], align 4, !type !0
@Second = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @second], align 4, !type !0

define i32 @first(ptr %this) { ret i32 1 }
define i32 @second(ptr %this) { ret i32 2 }

; CHECK: getelementptr i8, ptr %vptr, i{{32|64}} -12
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 4
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

; CHECK: [[TYPE]] = !{i64 12, !"Base"}
!0 = !{i64 8, !"Base"}

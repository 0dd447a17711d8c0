; A relative vtable holds the distance to each function.
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

declare void @run(ptr)

@Table = constant [2 x i32] [
  i32 0,
  i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @run to i64),
                      i64 ptrtoint (ptr @Table to i64)) to i32)
], !type !0

; CHECK: call void @run(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = call ptr @llvm.load.relative.i32(ptr %vptr, i32 4)
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}

; A checked load from a relative vtable keeps its check too.
; REQUIRES: llvm-17+
; RUN: cat %s %S/Inputs/intrinsics.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' \
; RUN:   | FileCheck %s

@Table = constant i32 trunc (
  i64 sub (i64 ptrtoint (ptr @run to i64), i64 ptrtoint (ptr @Table to i64)) to i32), !type !0

declare void @run(ptr)
declare { ptr, i1 } @llvm.type.checked.load.relative(ptr, i32, metadata)

; CHECK: call i1 @llvm.type.test(
; CHECK: call void @run(
define void @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %pair = call { ptr, i1 } @llvm.type.checked.load.relative(ptr %vptr, i32 0, metadata !"Base")
  %valid = extractvalue { ptr, i1 } %pair, 1
  br i1 %valid, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  %callee = extractvalue { ptr, i1 } %pair, 0
  call void %callee(ptr %object)
  ret void
}

!0 = !{i64 0, !"Base"}

; A result is evaluated through calls only if each callee is final, reads nothing and soon returns.
; DEFINE: %{wpd} = %opt -S -passes='devirt-wpd<whole-program-visibility>'
; RUN: cat %s %S/Inputs/intrinsics.ll > %t.ll
; RUN: %{wpd} %t.ll | FileCheck %s --check-prefix=FOLDED
; RUN: sed 's/define dso_local i32 @helper/define i32 @helper/' %t.ll | %{wpd} | FileCheck %s
; RUN: sed 's/= add i32 0, 1/= load i32, ptr @setting/' %t.ll | %{wpd} | FileCheck %s
; RUN: sed 's/= add i32 0, 1/= call i32 @step4()/' %t.ll | %{wpd} | FileCheck %s

@First = dso_local constant ptr @first, !type !0
@Second = dso_local constant ptr @second, !type !0
@setting = dso_local global i32 1

define dso_local i32 @first(ptr %this) { ret i32 1 }
define dso_local i32 @second(ptr %this) {
  %result = call i32 @helper()
  ret i32 %result
}

define dso_local i32 @helper() memory(none) {
  %one = add i32 0, 1
  ret i32 %one
}

define internal i32 @step0() memory(none) { ret i32 1 }
define internal i32 @step1() memory(none) {
  call i32 @step0() call i32 @step0() call i32 @step0()
  call i32 @step0() call i32 @step0() call i32 @step0()
  ret i32 1
}
define internal i32 @step2() memory(none) {
  call i32 @step1() call i32 @step1() call i32 @step1()
  call i32 @step1() call i32 @step1() call i32 @step1()
  ret i32 1
}
define internal i32 @step3() memory(none) {
  call i32 @step2() call i32 @step2() call i32 @step2()
  call i32 @step2() call i32 @step2() call i32 @step2()
  ret i32 1
}
define internal i32 @step4() memory(none) {
  call i32 @step3() call i32 @step3() call i32 @step3()
  call i32 @step3() call i32 @step3() call i32 @step3()
  ret i32 1
}

; FOLDED-NOT: call i32 %callee(
; CHECK: call i32 %callee(
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

!0 = !{i64 0, !"Base"}
!1 = !{i32 8, !"PIC Level", i32 2}
!llvm.module.flags = !{!1}

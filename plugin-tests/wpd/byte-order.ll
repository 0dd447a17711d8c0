; Constants are stored in the target's byte order.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd -data-layout=e | FileCheck %s \
; RUN:   --check-prefix=LITTLE
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd -data-layout=E | FileCheck %s \
; RUN:   --check-prefix=BIG

; LITTLE: @B.devirt = {{.*}}\02\00\00\00"
; BIG: @B.devirt = {{.*}}\00\00\00\02"
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 24
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

; One call under two tests of the same type is rewritten, and reported, once.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd -pass-remarks=devirt 2>&1 | FileCheck \
; RUN:   %s --implicit-check-not=remark:

; CHECK: remark: {{.*}}(UniformReturn)
; CHECK: ret i32 7
define i32 @caller(ptr %object) {
  %vptr = load ptr, ptr %object
  %first = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %first)
  %second = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %second)
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

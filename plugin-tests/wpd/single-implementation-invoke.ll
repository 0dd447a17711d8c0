; Every vtable has the same function, and the call is an invoke.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: invoke void @shared(ptr %object)
; CHECK-NEXT: to label %done unwind label %failed
define void @caller(ptr %object) personality ptr @personality {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  invoke void %callee(ptr %object) to label %done unwind label %failed
done:
  ret void
failed:
  %exception = landingpad i32 cleanup
  resume i32 %exception
}

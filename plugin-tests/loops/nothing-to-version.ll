; LLVM's passes for versioning run only where a round can get by without a call that may change the
; object's class.
; DEFINE: %{passes} = %opt -disable-output -debug-pass-manager -passes=devirt-guard,devirt-inline 2>&1
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %{passes} | grep 'pass: InstCombinePass' | FileCheck %s

; CHECK-NOT: always_calls
; CHECK: on only_reads
; CHECK-NOT: always_calls

define void @only_reads(ptr %shape) {
entry:
  br label %loop
loop:
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  %again = call i1 @reads(i32 %area)
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @always_calls(ptr %shape) {
entry:
  br label %loop
loop:
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  %again = call i1 @writes(i32 %area)
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i1 @reads(i32) memory(read)
declare i1 @writes(i32)

; LLVM's passes for merging guards run only where a guard leads to another test of its object.
; DEFINE: %{passes} = %opt -disable-output -debug-pass-manager -passes=devirt-guard,devirt-inline 2>&1
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %{passes} | grep 'pass: GVNPass' | FileCheck %s

; CHECK-NOT: {{call_between|other_object}}
; CHECK: on same_object
; CHECK-NOT: {{call_between|other_object}}

define i32 @same_object(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %first = call i32 %callee(ptr %shape)
  %vptr.2 = load ptr, ptr %shape
  %callee.2 = load ptr, ptr %vptr.2
  %second = call i32 %callee.2(ptr %shape)
  ret i32 %second
}

define i32 @call_between(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %first = call i32 %callee(ptr %shape)
  call void @opaque()
  %vptr.2 = load ptr, ptr %shape
  %callee.2 = load ptr, ptr %vptr.2
  %second = call i32 %callee.2(ptr %shape)
  ret i32 %second
}

define i32 @other_object(ptr %shape, ptr %other) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %first = call i32 %callee(ptr %shape)
  %vptr.2 = load ptr, ptr %other
  %callee.2 = load ptr, ptr %vptr.2
  %second = call i32 %callee.2(ptr %other)
  ret i32 %second
}

declare void @opaque()

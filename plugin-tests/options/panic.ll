; A panic becomes an error that names the pass and the function, in each kind of pass.
; RUN: not %opt -disable-output -passes='devirt-guard<simulate-panic>' %s 2>&1 | FileCheck %s \
; RUN:   -DPASS=devirt-guard
; RUN: not %opt -disable-output -passes='devirt-promote<simulate-panic>' %s 2>&1 | FileCheck %s \
; RUN:   -DPASS=devirt-promote
; RUN: not %opt -disable-output -passes='devirt-sink<simulate-panic>' %s 2>&1 | FileCheck %s \
; RUN:   -DPASS=devirt-sink
; RUN: not %clang -O2 %cfg -mllvm -devirt-simulate-panic -c %s -o %t.o 2>&1 | FileCheck %s \
; RUN:   -DPASS=devirt-wpd

; CHECK: [[PASS]] failed in function 'draw(Shape*)': {{.*}}simulated
; CHECK-NOT: Stack dump
define i32 @_Z4drawP5Shape(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

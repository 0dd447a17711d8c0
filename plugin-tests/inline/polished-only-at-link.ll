; A compile leaves the cleanup after inlining to the passes that follow.
; RUN: cat %s %S/../guard/Inputs/shapes.ll > %t.ll
; DEFINE: %{run} = %opt -disable-output -debug-pass-manager %t.ll 2>&1
; RUN: %{run} -passes='lto<O2>' | FileCheck %s --check-prefixes=CHECK,LINK
; RUN: %{run} -passes='default<O2>' | FileCheck %s --check-prefixes=CHECK,COMPILE

; CHECK: Running pass: devirt-inline
; LINK: Running pass: GVNPass on caller
; LINK: Running pass: devirt-cleanup
; COMPILE-NOT: Running pass: GVNPass
; COMPILE: Running pass: devirt-cleanup
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

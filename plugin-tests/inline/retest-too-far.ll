; The search from a guard to the next test of its object ends after 32 blocks of 256 instructions,
; and finds guards only among the newest 64 users of a vptr.

; RUN: cat %s %S/../guard/Inputs/shapes.ll > %t.ll
; DEFINE: %{passes} = %opt -disable-output -debug-pass-manager -passes=devirt-guard,devirt-inline 2>&1

; RUN: awk '1; /^  ; BETWEEN/ { while (i++ < 20) print "br label %%b" i "\nb" i ":" }' %t.ll \
; RUN:   | %{passes} | FileCheck %s --check-prefix=NEAR
; RUN: awk '1; /^  ; BETWEEN/ { while (i++ < 40) print "br label %%b" i "\nb" i ":" }' %t.ll \
; RUN:   | %{passes} | FileCheck %s --check-prefix=FAR

; RUN: awk '1; /^  ; BETWEEN/ { while (i++ < 200) print "%%c" i " = freeze i32 0" }' %t.ll \
; RUN:   | %{passes} | FileCheck %s --check-prefix=NEAR
; RUN: awk '1; /^  ; BETWEEN/ { while (i++ < 300) print "%%c" i " = freeze i32 0" }' %t.ll \
; RUN:   | %{passes} | FileCheck %s --check-prefix=FAR

; RUN: %opt -S -passes=devirt-guard %t.ll -o %t.guarded.ll
; DEFINE: %{inline} = %opt -disable-output -debug-pass-manager -passes=devirt-inline 2>&1
; DEFINE: %{user} = print "%%u" i " = getelementptr i8, ptr %%vptr, i64 " i
; RUN: awk '/%%vptr.2 = / { while (i++ < 50) %{user} } 1' %t.guarded.ll \
; RUN:   | %{inline} | FileCheck %s --check-prefix=NEAR
; RUN: awk '/%%vptr.2 = / { while (i++ < 70) %{user} } 1' %t.guarded.ll \
; RUN:   | %{inline} | FileCheck %s --check-prefix=FAR

; NEAR: Running pass: GVNPass on twice
; FAR: Running pass: devirt-inline
; FAR-NOT: GVNPass

define i32 @twice(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %first = call i32 %callee(ptr %shape)
  ; BETWEEN
  %vptr.2 = load ptr, ptr %shape
  %callee.2 = load ptr, ptr %vptr.2
  %second = call i32 %callee.2(ptr %shape)
  ret i32 %second
}

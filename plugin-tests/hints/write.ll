; Each guard becomes a line of the hints file.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -disable-output -passes=devirt-guard \
; RUN:   -devirt-write-hints=%t.hints
; RUN: FileCheck %s < %t.hints
; RUN: cat %s %S/../guard/Inputs/shapes.ll | not %opt -disable-output -passes=devirt-guard \
; RUN:   -devirt-write-hints=%t.absent/hints 2>&1 | FileCheck %s --check-prefix=UNWRITABLE

; CHECK: devirt-hints 1
; CHECK-NEXT: 500 0.{{[0-9]+}} _ZN6Circle4areaEv
; CHECK-NEXT: 500 0.{{[0-9]+}} _ZN6Square4areaEv
; UNWRITABLE: cannot write hints to {{.*}}absent/hints
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

!0 = !{i32 500}

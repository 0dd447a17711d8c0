; A glob matches the caller or a target, by symbol, name or signature.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S \
; RUN:   -passes='devirt-guard<skip-function=_Z4draw*>' -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<skip-function=draw>' \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S \
; RUN:   -passes='devirt-guard<skip-function=Circle::*>' -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s --check-prefix=SKIPPED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes='devirt-guard<skip-function=dra>' \
; RUN:   -pass-remarks=devirt -pass-remarks-missed=devirt 2>&1 | FileCheck %s \
; RUN:   --check-prefix=GUARDED
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -S -passes=devirt-guard \
; RUN:   '-devirt-skip-function=draw(Shape*)' -devirt-skip-function=other -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s --check-prefix=SKIPPED

; SKIPPED: stays (Skipped)
; SKIPPED-NOT: icmp
; GUARDED: guarded (Guard)
define i32 @_Z4drawP5Shape(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

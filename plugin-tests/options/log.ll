; The plugin is silent unless DEVIRT_LOG is set.
; RUN: cat %s %S/../guard/Inputs/shapes.ll > %t.ll
; RUN: %opt -disable-output -passes=devirt-guard %t.ll 2>&1 | FileCheck %s --allow-empty \
; RUN:   --check-prefix=SILENT
; RUN: env DEVIRT_LOG=debug %opt -disable-output -passes=devirt-guard %t.ll 2>&1 | FileCheck %s

; SILENT-NOT: {{.}}
; CHECK: site 500 in caller: Guard
define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

!0 = !{i32 500}

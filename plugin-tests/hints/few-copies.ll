; A hint would guard every copy of a call, so none is written when the link guarded few of them.
; RUN: cat %s %S/../guard/Inputs/shapes.ll | %opt -disable-output -passes=devirt-guard \
; RUN:   -devirt-write-hints=%t.hints -pass-remarks=devirt 2>&1 | FileCheck %s --check-prefix=LINK
; RUN: FileCheck %s < %t.hints

; LINK: guarded (Guard)
; CHECK: devirt-hints 1
; CHECK-NOT: 500
define i32 @guarded(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

define i32 @left_alone(ptr %shape) optsize {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %first = call i32 %callee(ptr %shape), !devirt.site !0
  %second = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %second
}

!0 = !{i32 500}

; The vtable that a unique return compares with loses `unnamed_addr`, so nothing is folded into it.
; RUN: cat %S/unique-return.ll %S/Inputs/*.ll | sed -E '/^@[A-Z] =/s/ constant / unnamed_addr constant /' \
; RUN:   | %opt -S -passes=devirt-wpd | FileCheck %s

; CHECK: @A = {{.*}}unnamed_addr constant
; CHECK: @B = {{(internal )?}}constant

; A call that is left to the profile gets no guard, so copies would gain nothing.
; RUN: cat %s %S/Inputs/callers.ll | %opt -S -passes=devirt-specialize -pass-remarks=devirt \
; RUN:   | FileCheck %s

; CHECK-NOT: specialized
define void @repeat(ptr %callback, i1 %again) !prof !0 {
  br label %loop
loop:
  call void %callback(), !prof !1
  br i1 %again, label %loop, label %done
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"VP", i32 0, i64 1000, i64 1234, i64 1000}

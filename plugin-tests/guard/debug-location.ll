; The remark, the compares and every copy have the location of the call.
; RUN: cat %s %S/Inputs/shapes.ll | %opt -S -passes=devirt-guard -pass-remarks=devirt \
; RUN:   -pass-remarks-missed=devirt 2>&1 | FileCheck %s

; CHECK: remark: shapes.cpp:12:5:
; CHECK: icmp eq {{.*}} !dbg [[PLACE:![0-9]+]]
; CHECK-COUNT-3: call i32 {{.*}} !dbg [[PLACE]]
; CHECK: [[PLACE]] = !DILocation(line: 12
define i32 @caller(ptr %shape) !dbg !3 {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !dbg !4
  ret i32 %area
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2)
!2 = !DIFile(filename: "shapes.cpp", directory: "")
!3 = distinct !DISubprogram(name: "caller", file: !2, unit: !1)
!4 = !DILocation(line: 12, column: 5, scope: !3)

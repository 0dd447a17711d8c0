; The verifier wants a location on a direct call, though not on an indirect one.
; RUN: %opt %s -S -passes=devirt-promote | FileCheck %s

@table = constant [1 x ptr] [ptr @method]
define void @method() !dbg !4 { ret void }

; CHECK: call void @method(), !dbg
define void @caller() !dbg !5 {
  %object = alloca ptr
  store ptr @table, ptr %object
  %vptr = load ptr, ptr %object
  %callee = load ptr, ptr %vptr
  call void %callee()
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "unit.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "method", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "caller", type: !3, spFlags: DISPFlagDefinition, unit: !0)

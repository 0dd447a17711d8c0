; LLVM's options for looking into a pipeline know our passes.
; RUN: %opt %s -disable-output -passes='default<O2>' -print-before=devirt-promote \
; RUN:   -print-after=devirt-guard 2>&1 | FileCheck %s --check-prefix=DUMP
; DUMP: IR Dump Before devirt-promote on {{.*}}caller
; DUMP: IR Dump After devirt-guard

; opt parses what it prints, and fails if it cannot.
; RUN: %opt %s -disable-output -passes='default<O2>' -print-pipeline-passes | FileCheck %s
; CHECK: function(devirt-promote){{.*}}devirt-guard,devirt-inline

define void @caller(ptr %callee) {
  call void %callee()
  ret void
}

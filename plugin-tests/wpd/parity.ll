; With the same IR and promise, devirt-wpd leaves no call that LLVM's pass removes. The branch
; funnel is off, since it only moves the dispatch.
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes=wholeprogramdevirt -whole-program-visibility \
; RUN:   -wholeprogramdevirt-branch-funnel-threshold=0 | FileCheck %s \
; RUN:   --implicit-check-not='%%callee('
; RUN: cat %s %S/Inputs/*.ll | %opt -S -passes='devirt-wpd<whole-program-visibility>' | \
; RUN:   FileCheck %s --implicit-check-not='%%callee('

define void @single(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %callee = load ptr, ptr %vptr
  call void %callee(ptr %object)
  ret void
}

define void @leaf(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"B")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

define i32 @uniform(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 8
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

define i1 @unique(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 16
  %callee = load ptr, ptr %slot
  %result = call i1 %callee(ptr %object)
  ret i1 %result
}

define i32 @constant(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 32
  %callee = load ptr, ptr %slot
  %result = call i32 %callee(ptr %object, i32 5)
  ret i32 %result
}

define i32 @checked(ptr %object) {
  %vptr = load ptr, ptr %object
  %pair = call { ptr, i1 } @llvm.type.checked.load(ptr %vptr, i32 24, metadata !"Base")
  %valid = extractvalue { ptr, i1 } %pair, 1
  br i1 %valid, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  %callee = extractvalue { ptr, i1 } %pair, 0
  %result = call i32 %callee(ptr %object)
  ret i32 %result
}

; CHECK-LABEL: @several_targets(
; CHECK: call void %callee(
define void @several_targets(ptr %object) {
  %vptr = load ptr, ptr %object
  %test = call i1 @llvm.type.test(ptr %vptr, metadata !"Base")
  call void @llvm.assume(i1 %test)
  %slot = getelementptr i8, ptr %vptr, i64 40
  %callee = load ptr, ptr %slot
  call void %callee(ptr %object)
  ret void
}

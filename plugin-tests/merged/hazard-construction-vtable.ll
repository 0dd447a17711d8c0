; A construction vtable is told by its alias, and a cast through one is left to the library.
; RUN: %opt -S -passes=devirt-promote %s | FileCheck %s

@0 = private constant { [3 x ptr], [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI4Part, ptr null], [3 x ptr] [ptr null, ptr @_ZTI4Part, ptr null] }
@_ZTV4Part = alias [3 x ptr], ptr @0
@_ZTC5Whole0_4Part = alias [3 x ptr], getelementptr (i8, ptr @0, i64 24)
@_ZTI4Part = constant { ptr, ptr } { ptr @_ZTVN10__cxxabiv117__class_type_infoE, ptr null }
@_ZTI5Other = external constant ptr
@_ZTVN10__cxxabiv117__class_type_infoE = external global ptr

declare ptr @__dynamic_cast(ptr, ptr, ptr, i64)

; CHECK-LABEL: @complete
; CHECK: ret ptr null
define ptr @complete() {
  %object = alloca ptr
  store ptr getelementptr (i8, ptr @_ZTV4Part, i64 16), ptr %object
  %other = call ptr @__dynamic_cast(ptr %object, ptr @_ZTI4Part, ptr @_ZTI5Other, i64 -2)
  ret ptr %other
}

; CHECK-LABEL: @under_construction
; CHECK: call ptr @__dynamic_cast(
define ptr @under_construction() {
  %object = alloca ptr
  store ptr getelementptr (i8, ptr @_ZTC5Whole0_4Part, i64 16), ptr %object
  %other = call ptr @__dynamic_cast(ptr %object, ptr @_ZTI4Part, ptr @_ZTI5Other, i64 -2)
  ret ptr %other
}

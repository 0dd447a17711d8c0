; A construction vtable describes only part of its object, so a cast through one is left to the
; library. The second run gives the same table the name of a complete object's.
; RUN: %opt -S -passes=devirt-promote %s | FileCheck %s
; RUN: sed s/_ZTC5Whole0_/_ZTV/ %s | %opt -S -passes=devirt-promote \
; RUN:   | FileCheck %s --check-prefix=COMPLETE

@_ZTC5Whole0_4Part = constant [2 x ptr] [ptr null, ptr @_ZTI4Part]
@_ZTI4Part = constant { ptr, ptr } { ptr @_ZTVN10__cxxabiv117__class_type_infoE, ptr null }
@_ZTI5Other = external constant ptr
@_ZTVN10__cxxabiv117__class_type_infoE = external global ptr

declare ptr @__dynamic_cast(ptr, ptr, ptr, i64)

; CHECK: call ptr @__dynamic_cast(
; COMPLETE: ret ptr null
define ptr @caller() {
  %object = alloca ptr
  store ptr getelementptr (i8, ptr @_ZTC5Whole0_4Part, i64 16), ptr %object
  %other = call ptr @__dynamic_cast(ptr %object, ptr @_ZTI4Part, ptr @_ZTI5Other, i64 -2)
  ret ptr %other
}

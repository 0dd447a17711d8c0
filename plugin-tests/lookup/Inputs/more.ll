; Two more classes, so that a row is still worth having without one of the others.
@_ZTV3Map = internal unnamed_addr constant [3 x ptr] [ptr null, ptr null, ptr @map_kind], align 8
@_ZTV3Set = internal unnamed_addr constant [3 x ptr] [ptr null, ptr null, ptr @set_kind], align 8

define i32 @map_kind(ptr %this) { ret i32 400 }
define i32 @set_kind(ptr %this) { ret i32 500 }

define void @make_more(ptr %map, ptr %set) {
  store ptr getelementptr (i8, ptr @_ZTV3Map, i64 16), ptr %map
  store ptr getelementptr (i8, ptr @_ZTV3Set, i64 16), ptr %set
  ret void
}

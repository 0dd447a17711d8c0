; Three classes. Their slots are `int kind()`, `Node *as_leaf()` and `int weight(int)`.
@_ZTV4Leaf = internal unnamed_addr constant [5 x ptr] [ptr null, ptr null, ptr @leaf_kind, ptr @itself, ptr @leaf_weight], align 8
@_ZTV4Pair = internal unnamed_addr constant [5 x ptr] [ptr null, ptr null, ptr @pair_kind, ptr @pair_leaf, ptr @pair_weight], align 8
@_ZTV4List = internal unnamed_addr constant [5 x ptr] [ptr null, ptr null, ptr @list_kind, ptr @list_leaf, ptr @list_weight], align 8

define i32 @leaf_kind(ptr %this) { ret i32 11 }
define i32 @pair_kind(ptr %this) { ret i32 -22 }
define i32 @list_kind(ptr %this) { ret i32 37 }

define ptr @itself(ptr %this) { ret ptr %this }
define ptr @pair_leaf(ptr %this) { ret ptr null }
define ptr @list_leaf(ptr %this) { ret ptr null }

define i32 @leaf_weight(ptr %this, i32 %n) { ret i32 %n }
define i32 @pair_weight(ptr %this, i32 %n) {
  %weight = mul i32 %n, 2
  ret i32 %weight
}
define i32 @list_weight(ptr %this, i32 %n) {
  %weight = mul i32 %n, 9
  ret i32 %weight
}

define void @make(ptr %leaf, ptr %pair, ptr %list) {
  store ptr getelementptr (i8, ptr @_ZTV4Leaf, i64 16), ptr %leaf
  store ptr getelementptr (i8, ptr @_ZTV4Pair, i64 16), ptr %pair
  store ptr getelementptr (i8, ptr @_ZTV4List, i64 16), ptr %list
  ret void
}

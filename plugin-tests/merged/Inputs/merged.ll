; Two vtables as LLVM leaves them once it has merged them for CFI or for its own devirtualization.

@0 = private constant { [3 x ptr], [8 x i8], [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @circle_area], [8 x i8] zeroinitializer, [3 x ptr] [ptr null, ptr null, ptr @square_area] }
@_ZTV6Circle = alias [3 x ptr], ptr @0
@_ZTV6Square = alias [3 x ptr], getelementptr (i8, ptr @0, i64 32)

define i32 @circle_area(ptr %this) { ret i32 3 }
define i32 @square_area(ptr %this) { ret i32 4 }

define i32 @area(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape)
  ret i32 %area
}

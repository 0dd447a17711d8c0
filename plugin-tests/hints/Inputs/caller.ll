; One call, whose site number is 500.

define i32 @caller(ptr %shape) {
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !0
  ret i32 %area
}

!0 = !{i32 500}

define void @other_signature() { ret void }

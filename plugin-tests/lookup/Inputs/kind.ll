define i32 @kind(ptr %node) {
  %vptr = load ptr, ptr %node
  %callee = load ptr, ptr %vptr
  %kind = call i32 %callee(ptr %node)
  ret i32 %kind
}

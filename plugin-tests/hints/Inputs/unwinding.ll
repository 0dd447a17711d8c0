define void @caller(ptr %shape) personality ptr @personality {
  invoke void @work() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %exception = landingpad { ptr, i32 } cleanup
  %vptr = load ptr, ptr %shape
  %callee = load ptr, ptr %vptr
  %area = call i32 %callee(ptr %shape), !devirt.site !{i32 500}
  resume { ptr, i32 } %exception
}

declare void @work()
declare i32 @personality(...)

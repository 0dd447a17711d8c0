; Three callers of @repeat, each with its own callback.

define internal void @red() { ret void }
define void @uses_red(i1 %again) {
  call void @repeat(ptr @red, i1 %again)
  ret void
}

define internal void @green() { ret void }
define void @uses_green(i1 %again) {
  call void @repeat(ptr @green, i1 %again)
  ret void
}

define internal void @blue() { ret void }
define void @uses_blue(i1 %again) {
  call void @repeat(ptr @blue, i1 %again)
  ret void
}

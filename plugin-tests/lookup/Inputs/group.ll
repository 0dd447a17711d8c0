; The first vtable shares its comdat with a variable.
$_ZTV4Leaf = comdat any
@member = internal global i8 0, comdat($_ZTV4Leaf)
@reference = global ptr @member

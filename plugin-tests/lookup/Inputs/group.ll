$group = comdat any
@group = internal global i8 0, comdat
@reference = global ptr @group

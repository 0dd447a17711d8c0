@A = constant [2 x ptr] [ptr @a.first, ptr @a.second]
@B = constant [2 x ptr] [ptr @b.first, ptr @b.second]

declare void @a.first(ptr)
declare void @a.second(ptr)
declare void @b.first(ptr)
declare void @b.second(ptr)

declare void @opaque()
declare void @escape(ptr)
declare void @llvm.assume(i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

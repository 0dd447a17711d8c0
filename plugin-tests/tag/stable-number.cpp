// A call's number depends neither on the flags nor on the file's other functions.
// RUN: %clangxx -O2 %cfg-lto -S -emit-llvm %s -o - > %t
// RUN: %clangxx -O3 -g -DMORE %cfg-lto -S -emit-llvm %s -o - >> %t
// RUN: FileCheck %s < %t

struct Shape {
  virtual int area() const;
};

#ifdef MORE
int twice(const Shape &shape) { return shape.area() + shape.area(); }
#endif

// CHECK: !{i32 [[NUMBER:-?[0-9]+]], !"_ZTS5Shape"}
// CHECK: ModuleID
// CHECK: !{i32 [[NUMBER]], !"_ZTS5Shape"}
int measure(const Shape &shape) { return shape.area(); }

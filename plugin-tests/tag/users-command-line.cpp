// The recorded command line stays if the user asked for it.
// RUN: %clangxx -O2 %cfg -frecord-command-line -S -emit-llvm %s -o - | FileCheck %s

struct Shape {
  virtual int area() const;
};

// CHECK: !llvm.commandline
int measure(const Shape &shape) { return shape.area(); }

// LLVM would take a hidden class's type tests for a promise. They stay only if the user asked for
// them.
// RUN: %clangxx -O2 %cfg-lto -fvisibility=hidden -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --implicit-check-not='call i1 @llvm' --implicit-check-not=vcall_visibility
// RUN: %clangxx -O2 %cfg-lto -fvisibility=hidden -fwhole-program-vtables -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=USERS

struct Shape {
  virtual int area() const;
};

int Shape::area() const { return 1; }

// CHECK: call {{.*}} i32 %
// USERS: !vcall_visibility
// USERS: call i1 @llvm.type.test(
int measure(const Shape &shape) { return shape.area(); }

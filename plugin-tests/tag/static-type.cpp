// A call's number and static type reach the link, and the config file's type tests do not.
// RUN: %clangxx -O2 %cfg-lto -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not='call i1 \
// RUN:   @llvm' --implicit-check-not=devirt-added --implicit-check-not=llvm.commandline

struct Shape {
  virtual int area() const;
};

// CHECK: call {{.*}} !devirt.site [[SITE:![0-9]+]]
// CHECK: [[SITE]] = !{i32 {{-?[0-9]+}}, !"_ZTS5Shape"}
int measure(const Shape &shape) { return shape.area(); }

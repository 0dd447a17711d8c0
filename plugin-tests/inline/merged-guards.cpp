// Calls on one object share one test of its class.
// RUN: %clangxx -O2 %cfg -S -emit-llvm %s -o - | FileCheck %s

struct Box {
  virtual int width() const, height() const;
  int w, h;
};
int Box::width() const { return w; }
int Box::height() const { return h; }

// CHECK-LABEL: @area(
// CHECK: br i1 {{.*}}, label %[[FAST:[a-z0-9_.]+]], label
// CHECK: {{^}}[[FAST]]:
// CHECK-NOT: {{icmp|call}}
// CHECK: br label %[[NEXT:[a-z0-9_.]+]]
// CHECK: {{^}}[[NEXT]]:
// CHECK-NOT: {{icmp|call}}
// CHECK: {{br|ret}} {{label|i1|i32}}
extern "C" int area(const Box &box) { return box.width() * box.height(); }

// A compile leaves its tags in the IR, so a second one puts no more guards in front of a fallback.
// RUN: %clangxx -O2 %cfg -emit-llvm -c %s -o %t.bc
// RUN: %clangxx -O2 %cfg -emit-llvm -S %t.bc -o - | FileCheck %s

struct Shape {
  virtual int area() = 0;
};
struct Square : Shape {
  int area() override { return side * side; }
  int side;
};
Shape *square = new Square();

// CHECK-LABEL: define {{.*}}measure
// CHECK: icmp eq ptr {{.*}}@_ZTV6Square
// CHECK-NOT: icmp
// CHECK: call {{.*}} %{{[0-9]+}}({{.*}} !devirt.settled
// CHECK-NOT: icmp
// CHECK: ret i32
int measure(Shape &shape) { return shape.area(); }

// A local function with local targets needs no hints: it gets the back end's guards.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto %s -Wl,-mllvm,-devirt-write-hints=hints -o full
// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -S -emit-llvm %s -o - | FileCheck %s

struct Shape {
  virtual int area() = 0;
  int side = 1;
};
template <int Length> struct Ribbon : Shape {
  int area() override { return side * Length; }
};
Shape *volatile shapes[] = {new Ribbon<1237>, new Ribbon<4321>};

// CHECK-LABEL: define {{.*}}exported_area
// CHECK: icmp eq ptr
__attribute__((noinline)) int exported_area(Shape *shape) { return shape->area(); }

// CHECK-LABEL: define internal {{.*}}local_area
// CHECK-NOT: icmp eq ptr
// CHECK: ret i32
__attribute__((noinline)) static int local_area(Shape *shape) { return shape->area(); }

int main() {
  int sum = 0;
  for (int round = 0; round < 400; round++)
    sum += exported_area(shapes[round % 2]) + local_area(shapes[round % 2]);
  return sum != 400 * (1237 + 4321);
}

// A small function takes its call along to the units that import it, which have none of its
// targets. So it gets its guards from hints, although its own unit has every target.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto -c %s -o loop.o && %clangxx -O2 %cfg-lto -DCLASSES -c %s -o classes.o
// RUN: %clangxx -O2 %cfg-lto loop.o classes.o -Wl,-mllvm,-devirt-write-hints=hints -o full

// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -c %s -o loop.o
// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -DCLASSES -c %s -o classes.o
// RUN: %clangxx -O2 %cfg-thinlto loop.o classes.o -Wl,--save-temps -o thin && ./thin
// RUN: llvm-dis loop.o.5.precodegen.bc -o - | FileCheck %s
// CHECK-LABEL: define {{.*}} @main
// CHECK-DAG: mul nsw i32 %{{.*}}, 1237
// CHECK-DAG: mul nsw i32 %{{.*}}, 4321

// A large one stays where it is, and waits for the back end's guards.
// RUN: llvm-dis classes.o -o - | FileCheck %s --check-prefix=LARGE
// LARGE-LABEL: define {{.*}}slow_area
// LARGE-NOT: icmp eq ptr
// LARGE: ret i32

struct Shape {
  virtual int area() = 0;
  int side = 1;
};
extern Shape *volatile shapes[2];
int area(Shape *shape), slow_area(Shape *shape);

#ifdef CLASSES
template <int Length> struct Ribbon : Shape {
  int area() override { return side * Length; }
};
Shape *volatile shapes[] = {new Ribbon<1237>, new Ribbon<4321>};
volatile int ticks;

int area(Shape *shape) { return shape->area(); }

int slow_area(Shape *shape) {
#pragma clang loop unroll(full)
  for (int tick = 0; tick < 50; tick++)
    ticks = tick;
  return shape->area();
}
#else
int main() {
  int sum = 0;
  for (int round = 0; round < 400; round++)
    sum += area(shapes[round % 2]) + slow_area(shapes[round % 2]);
  return sum != 400 * (1237 + 4321);
}
#endif

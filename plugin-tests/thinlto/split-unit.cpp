// A unit whose vtables no back end sees gets its guards in the compile. Its functions stay small
// until the back end's inliner has had them.
// DEFINE: %{build} = %clangxx -O2 -fsplit-lto-unit
// RUN: %{build} %cfg-thinlto -S -emit-llvm %s -o - | FileCheck %s --check-prefix=CALLED
// CALLED-LABEL: define {{.*}} @main
// CALLED: call {{.*}}Ribbon{{.*}}area
//
// RUN: %{build} %cfg-thinlto -c %s -o %t.o && %{build} %cfg-thinlto %t.o -Wl,--save-temps -o %t
// RUN: %t && llvm-dis %t.o.5.precodegen.bc -o - | FileCheck %s --check-prefix=INLINED
//
// With devirt.cfg, no plugin may follow, so the compile does it all.
// RUN: %{build} %cfg -flto=thin -S -emit-llvm %s -o - | FileCheck %s --check-prefix=INLINED
// INLINED-LABEL: define {{.*}} @main
// INLINED: mul nsw i32 %{{.*}}, 1237
// INLINED: ret i32

struct Shape {
  virtual int area() = 0;
  int side = 1;
};
struct Ribbon : Shape {
  int area() override { return side * 1237; }
};
Shape *volatile shape = new Ribbon;

int main() {
  int sum = 0;
  for (int round = 0; round < 400; round++)
    sum += shape->area();
  return sum != 400 * 1237;
}

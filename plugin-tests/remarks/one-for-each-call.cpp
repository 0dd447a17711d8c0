// Each call gets one remark, at its line, with demangled names.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o \
// RUN:   %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:

struct Shape {
  virtual int area() const;
};
int Shape::area() const { return 1; }

// CHECK-DAG: .cpp:[[#@LINE+1]]:{{.*}}: remark: virtual call on Shape guarded {{.*}}Shape::area()
int measure(const Shape &shape) { return shape.area(); }

// An inlined copy of the call is the same call.
int again(const Shape &shape) { return measure(shape); }

// CHECK-DAG: .cpp:[[#@LINE+1]]:{{.*}}: remark: indirect call stays (NoCandidates): {{.*}}; build
void notify(void (*callback)()) { callback(); }

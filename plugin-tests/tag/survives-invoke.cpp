// Inlining into a function with a cleanup makes an invoke of the call, which loses its metadata.
// The load of its callee still has the tag, so the class and the number stay what they were.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

// CHECK: virtual call on Shape guarded (Guard): Shape::area() [

struct Shape {
  virtual int area();
};
struct Account {
  virtual int balance();
};
int Shape::area() { return 3; }
int Account::balance() { return 4; }

struct Lock {
  ~Lock();
};
static int measure(Shape *shape) { return shape->area(); }
int entry(Shape *shape) {
  Lock lock;
  return measure(shape);
}

// A remark advises final only where that would compile.
// RUN: %clangxx -Os %cfg -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o \
// RUN:   %t.o 2>&1 | FileCheck %s

struct Base {
  virtual int inherited();
  virtual int overridden();
};
struct Leaf : Base {
  int overridden() override;
};
int Base::inherited() { return 1; }
int Base::overridden() { return 2; }
int Leaf::overridden() { return 3; }

// CHECK-DAG: .cpp:[[#@LINE+1]]:{{.*}} declaring Leaf final
int leaf(Leaf &object) { return object.overridden(); }

// CHECK-DAG: .cpp:[[#@LINE+1]]:{{.*}} declaring Base::inherited() final
int method(Base &object) { return object.inherited(); }

// CHECK-DAG: .cpp:[[#@LINE+1]]:{{.*}} compile it at -O2 [-Rpass
int neither(Base &object) { return object.overridden(); }

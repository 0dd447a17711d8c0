// One class that does the work is likelier than several that inherit a default that does none.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s

struct Value {
  virtual long number() const { return 0; }
};
template <int> struct Other : Value {};
struct Number : Value {
  long number() const override { return own; }
  long own;
};
Value *values[] = {new Other<1>, new Other<2>, new Other<3>, new Number()};

// CHECK: guarded (Guard): Number::number() const, Value::number() const
long number(const Value &value) { return value.number(); }

// A wrapper's method calls its own slot again. That recursion must not keep it, or the class that
// it wraps, from being inlined.
// RUN: %clangxx -O2 %cfg -S -emit-llvm %s -o - | FileCheck %s

struct Source {
  virtual int read() const;
};
struct Masked : Source {
  int read() const override;
  Source *inner;
};
int Source::read() const { return 4321; }
int Masked::read() const { return inner->read() ^ 77; }

// CHECK-LABEL: @entry(
// CHECK-DAG: xor i32 {{.*}}, 77
// CHECK-DAG: 4321
extern "C" int entry(const Source &source) { return source.read(); }

// A target that only throws or is marked cold gets no guard, even if no other is in sight.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o \
// RUN:   2>&1 | FileCheck %s --implicit-check-not=remark

struct Allocator {
  virtual long take(long size) = 0;
  virtual long repair() = 0;
  virtual long used() = 0;
};
struct Forbidden : Allocator {
  long take(long size) override { throw size; }
  [[gnu::cold]] long repair() override { return ++own; }
  long used() override { return own; }
  long own;
};
Allocator *forbidden = new Forbidden();

// CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: {{.*}} stays (NoCandidates)
long take(Allocator &allocator, long size) { return allocator.take(size); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: {{.*}} stays (NoCandidates)
long repair(Allocator &allocator) { return allocator.repair(); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: {{.*}} guarded (Guard): Forbidden::used()
long used(Allocator &allocator) { return allocator.used(); }

// A loop on one receiver gets a copy without the guard, which vectorizes.
// RUN: %clangxx -O2 %cfg --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s

struct Filter {
  virtual int apply(int sample) const;
};
int Filter::apply(int sample) const { return sample ^ 5; }

// CHECK-LABEL: @total(
// CHECK-DAG: xor <4 x i32>
// CHECK-DAG: call {{.*}} i32 %
extern "C" int total(const Filter &filter, const int *samples, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += filter.apply(samples[i]);
  return sum;
}

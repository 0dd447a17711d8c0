// A loop whose fallbacks were taken out gives the same results when they run: they may change its
// variables, end it or throw.
// RUN: %clangxx -O2 -DSTRANGER -c %s -o %t.o
// RUN: %clangxx -O2 %cfg -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clangxx -O2 -g %cfg %s %t.o -o %t && %t
// RUN: %clangxx -O2 %cfg-lto %s %t.o -o %t && %t

struct Cursor {
  long position, sum;
};
struct Step {
  virtual int take(Cursor &cursor) const;
};
const Step *stranger();

#ifdef STRANGER
const Step *stranger() {
  static struct : Step {
    int take(Cursor &cursor) const override {
      if (cursor.sum > 1000)
        throw cursor.position;
      cursor.position += 1;
      return cursor.sum < 0 ? 0 : 2;
    }
  } step;
  return &step;
}
#else
int Step::take(Cursor &cursor) const {
  cursor.sum += 3;
  return 1;
}

// CHECK: define {{.*}}@walk(
// CHECK: .again
extern "C" __attribute__((noinline)) long walk(const Step *const *steps, long count, long start) {
  Cursor cursor{0, start};
  long weight = 0;
  try {
    for (; cursor.position < count; cursor.position += 2) {
      switch (steps[cursor.position]->take(cursor)) {
      case 0:
        return -weight;
      case 2:
        weight += 100;
        continue;
      }
      weight += steps[cursor.position + 1]->take(cursor);
    }
  } catch (long position) {
    return 7000 + position;
  }
  return weight * 1000 + cursor.sum;
}

int main() {
  const Step known, *k = &known, *s = stranger();
  const Step *steps[] = {k, k, s, k, k, k, s, k, k, k};
  return !(walk(steps, 2, 0) == 1006 && walk(steps, 10, 0) == 104015 &&
           walk(steps, 10, -50) == -1 && walk(steps, 10, 999) == 7002);
}
#endif

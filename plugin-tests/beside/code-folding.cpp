// Two methods have the same machine code, but only one may overflow. No guard may mix them up.
// DEFINE: %{sections} = -O2 -ffunction-sections -fdata-sections -fno-rtti
// DEFINE: %{folded} = %{sections} %s %t.o -fuse-ld=lld -Wl,--icf=safe -o %t && %t
// RUN: %clangxx %{sections} -DOUTSIDE -c %s -o %t.o
// RUN: %clangxx %cfg %{folded}
// RUN: %clangxx %cfg -DINHERITED %{folded}
// RUN: %clangxx %cfg-lto %{folded}
// RUN: %clangxx %cfg-thinlto -DINHERITED %{folded}

struct Counter {
  virtual int next(int count) const = 0;
};
Counter *make_wrapping();

#ifdef OUTSIDE
struct Wrapping : Counter {
  int next(int count) const override { return count + 1u; }
};
Counter *make_wrapping() { return new Wrapping; }
#else
struct Signed : Counter {
  int next(int count) const override { return count + 1; }
};
Counter *volatile counter = new Signed;
#ifdef INHERITED
// With two classes, the guard compares the function and not the vptr.
struct Heir : Signed {};
Counter *volatile heir = new Heir;
#endif
volatile int largest = __INT_MAX__, rounds = 100;

[[gnu::noinline]] bool wraps(Counter *counter, int count) { return counter->next(count) < count; }

int main() {
  int wrapped = 0;
  counter = make_wrapping();
  for (int i = 0; i < rounds; i++)
    wrapped += wraps(counter, largest);
  return wrapped != rounds;
}
#endif

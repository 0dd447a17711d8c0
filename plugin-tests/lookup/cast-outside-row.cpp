// An exported vtable stays out of the row. Its class gets a guard, though others fail as it does.
// RUN: %clangxx -O2 %cfg-lto -Wl,--export-dynamic-symbol=_ZTV8Exported,-mllvm,-devirt-count %s -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts

// CHECK: hit 100 fails for Exported
// CHECK-NEXT: hit 400 any of {{.}} classes
// CHECK-NEXT: miss 0

struct Base {
  virtual ~Base() = default;
};
struct Wanted : Base {};
template <class Parent, int> struct Child : Parent {};
struct Exported : Base {
  ~Exported() override;
};
Exported::~Exported() = default;

Base *volatile all[] = {new Child<Wanted, 1>, new Child<Wanted, 2>, new Child<Base, 1>,
                        new Child<Base, 2>, new Exported};

int main() {
  for (int round = 0; round < 500; round++)
    if (!dynamic_cast<Wanted *>(all[round % 5]) != (round % 5 > 1))
      return 1;
}

// Failure is likelier, but takes a compare for each of its classes. So success is tested first.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -c %s -o /dev/null 2>&1 | FileCheck %s

// CHECK: guarded (Guard): succeeds for Wanted, fails for Other<

struct Base {
  virtual ~Base() = default;
};
struct Wanted : Base {};
template <int> struct Other : Base {};
Base *all[] = {new Other<1>, new Other<2>, new Other<3>, new Other<4>, new Wanted};

Wanted *entry(Base *base) { return dynamic_cast<Wanted *>(base); }

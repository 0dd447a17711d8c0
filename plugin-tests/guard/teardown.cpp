// Freeing an object is worth little. Where growth is short, other calls get it first.
// DEFINE: %{compile} = %clangxx -O2 %cfg -mllvm -devirt-growth=1 -Rpass=devirt \
// DEFINE:   -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o 2>&1
// RUN: %{compile} -DRELEASE='::operator delete(this)' | FileCheck %s
// RUN: %{compile} -DRELEASE='part->~Part()' | FileCheck %s

struct Part {
  virtual ~Part();
};
Part::~Part() {}

struct Item {
  virtual void release() noexcept = 0;
  virtual void advance() noexcept = 0;
};
void work();
template <int N> struct Nth : Item {
  void release() noexcept override { RELEASE; }
  void advance() noexcept override { position += N, work(); }
  int position;
  Part *part = new Part;
};
Item *all[] = {new Nth<1>, new Nth<2>, new Nth<3>, new Nth<4>, new Nth<5>, new Nth<6>};

#define EACH(name, method)                                                                         \
  void name(Item **items) {                                                                        \
    for (; *items; items++)                                                                        \
      (*items)->method();                                                                          \
  }

EACH(release_all, release)
// CHECK-COUNT-2: guarded (Guard): Nth<{{.}}>::advance()
// CHECK: stays (Budget)
EACH(advance_all, advance)
EACH(advance_more, advance)

// LLVM lowers a merged type test that the bitcode still has, as if CFI had asked for it.
//
// DEFINE: %{promise} = %clangxx -O2 -fwhole-program-vtables -fvisibility=hidden
//
// Where the link has no vtable of the type, that would make the assume false.
// RUN: %clangxx -O2 -DCLASSES -c %s -o %t.native.o
// RUN: %{promise} %cfg-thinlto %s %t.native.o -o %t && %t
// RUN: %{promise} %cfg-lto %s %t.native.o -o %t && %t
//
// A full-LTO link still gets the test that bounds a call.
// RUN: %{promise} %cfg-lto -DCLASSES -c %s -o %t.classes.o
// RUN: %{promise} %cfg-lto %s %t.classes.o -o %t -Wl,-mllvm,-pass-remarks=devirt 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CALL
// RUN: %t
// CALL: resolved (UniformReturn)
//
// It gets none that bounds no call, so LLVM leaves those vtables apart.
// RUN: %{promise} -flto -DCLASSES -c %s -o - | llvm-dis | grep typeTests
// RUN: llvm-dis %t.classes.o -o - | not grep typeTests

struct Left {
  virtual int get() = 0;
};
struct Right {
  virtual int get() = 0;
};
Left *left(bool);
Right *right();

#ifdef CLASSES
template <class Base, int> struct Seven : Base {
  int get() override { return 7; }
};

template <int Kind> Left *made() {
  Left *object = new Seven<Left, Kind>;
  object->get();
  return object;
}

Left *left(bool which) { return which ? made<0>() : made<1>(); }
Right *right() { return new Seven<Right, 0>; }
#else
__attribute__((noinline)) int either(bool which, Left *a, Right *b) {
  return 1 + (which ? a->get() : b->get());
}

int main(int count, char **) { return either(count > 1, left(count > 2), right()) != 8; }
#endif

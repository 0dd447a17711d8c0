// An object file that the plugin never saw has classes, and changes objects, of its own.
// REDEFINE: %{outside} = %t.outside.o
// RUN: %{compile-outside} -fno-rtti -c -o %t.outside.o
// RUN: %{every-build}
#include "harness.h"

#include <new>

// Outside, a subclass of this names no symbol of ours.
struct Source {
  virtual int read() { return 1; }
};
struct Keyed : Source {
  int read() override;
};
struct Stranger {
  virtual int greet() = 0;
};
Source *foreign_source();
Stranger *foreign_stranger();
void replace(Source *source);

#ifdef OUTSIDE
namespace {
struct Foreign : Source {
  int read() override { return 2; }
};
struct Visitor : Stranger {
  int greet() override { return 4; }
};
} // namespace
int Keyed::read() { return 3; }
Source *foreign_source() { return new Foreign; }
Stranger *foreign_stranger() { return new Visitor; }
void replace(Source *source) { new (source) Foreign; }
#else
NOINLINE static int read_from(Source *source) { return source->read(); }

// The optimizer merges the two calls, whose classes are unrelated.
NOINLINE static int either(bool is_source, void *object) {
  return is_source ? static_cast<Source *>(object)->read()
                   : static_cast<Stranger *>(object)->greet();
}

static void expect_replaced(Source *source) {
  EXPECT_EACH(source->read(), 1);
  replace(source);
  EXPECT_EACH(std::launder(source)->read(), 2);
}

alignas(Source) static char in_global[sizeof(Source)];

int main() {
  Source *sources[] = {new Source, foreign_source(), new Keyed};
  EXPECT_EACH(read_from(sources[i % 3]), 1 + i % 3);

  void *objects[] = {foreign_stranger(), sources[0]};
  EXPECT_EACH(either(i & 1, objects[i & 1]), i & 1 ? 1 : 4);

  alignas(Source) char on_stack[sizeof(Source)];
  expect_replaced(new (on_stack) Source);
  expect_replaced(new (in_global) Source);
  expect_replaced(new Source);
}
#endif

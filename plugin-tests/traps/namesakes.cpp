// Two units have private classes and functions with the same symbols.
// REDEFINE: %{inside} = %t.second.cpp
// RUN: sed 's/^#define UNIT 1/#define UNIT 2/' %s > %t.second.cpp
// RUN: %{every-build}
#include "harness.h"

#define UNIT 1

struct Part {
  virtual int unit() = 0;
};
template <int Unit> Part *make_part();
template <int Unit> long ask_private_class();

namespace {
struct Own : Part {
  int unit() override { return UNIT; }
};
struct Private {
  virtual int unit() { return UNIT * 10; }
};
} // namespace

template <> Part *make_part<UNIT>() { return new Own; }
template <> long ask_private_class<UNIT>() { return SUM(hide(new Private)->unit()); }

#if UNIT == 1
int main() {
  Part *parts[] = {make_part<1>(), make_part<2>()};
  EXPECT_EACH(parts[i & 1]->unit(), 1 + i % 2);
  expect_equal("first unit", ask_private_class<1>(), 10 * rounds);
  expect_equal("second unit", ask_private_class<2>(), 20 * rounds);
}
#endif

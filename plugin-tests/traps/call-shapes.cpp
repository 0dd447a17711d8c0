// A rewritten call must keep its ABI, its exceptions and its effects. The classes are private to
// the unit, so that proofs apply to them as well as guards.
// RUN: %{every-build}
#include "harness.h"

#include <stdarg.h>

namespace {

namespace abi {
struct Matrix {
  long cells[9];
};
struct Tag {
  virtual void tag() {}
  long id = 0;
};
struct Kernel {
  virtual Matrix scale(Matrix matrix) = 0;
  virtual double add(int count, ...) = 0;
  virtual signed char narrow(signed char value) = 0;
  virtual long count_down(long from) = 0;
  virtual Kernel *self() = 0;
};
// Kernel is the second base, so each of its slots holds a thunk.
template <int K> struct Times : Tag, Kernel {
  Matrix scale(Matrix matrix) override { return matrix.cells[8] *= factor, matrix; }
  double add(int count, ...) override {
    va_list terms;
    va_start(terms, count);
    double total = 0;
    while (count--)
      total += va_arg(terms, double);
    va_end(terms);
    return total * factor;
  }
  signed char narrow(signed char value) override { return -value * factor; }
  long count_down(long from) override { return from - factor; }
  Times *self() override { return this; }
  int factor = K;
};
struct Relay {
  NOINLINE long count_down(long from) { [[clang::musttail]] return next->step(from); }
  virtual long step(long from) { return from - 1; }
  Relay *next = this;
};
void test() {
  Kernel *kernels[] = {new Times<1>, new Times<2>};
  Matrix matrix = {{0, 0, 0, 0, 0, 0, 0, 0, 5}};
  EXPECT_EACH(kernels[i & 1]->scale(matrix).cells[8], 5 << i % 2);
  EXPECT_EACH(kernels[i & 1]->add(2, 1.5, 2.5), 4 << i % 2);
  EXPECT_EACH(kernels[i & 1]->narrow(3), i & 1 ? -6 : -3);
  EXPECT_EACH(kernels[i & 1]->count_down(i), i - 1 - i % 2);
  EXPECT_EACH(kernels[i & 1]->self() == kernels[i & 1], 1);
  Relay relay;
  EXPECT_EACH(relay.count_down(i), i - 1);
}
} // namespace abi

namespace throwing {
struct Rule {
  virtual int check(int value) = 0;
};
struct Accept : Rule {
  int check(int) noexcept override { return 1; }
};
struct Reject : Rule {
  [[noreturn]] int check(int value) override { throw value; }
};
int unwound;
int attempt(Rule *rule, int value) try {
  struct Count {
    ~Count() { ++unwound; }
  } count;
  return rule->check(value);
} catch (int thrown) {
  return -thrown;
}
void test() {
  Rule *rules[] = {new Accept, new Reject};
  EXPECT_EACH(attempt(rules[i & 1], i), i & 1 ? -i : 1);
  expect_equal("clean-ups", unwound, rounds);
}
} // namespace throwing

namespace almost_constant {
int effects;
struct Unit {
  virtual int with_effect() { return 1; }
  virtual int from_field() { return 2; }
  virtual int from_argument(int value) { return value; }
  virtual long long wide() { return 1LL << 40; }
  virtual __int128 wider() { return __int128(3) << 70; }
  virtual double real() { return 0.5; }
};
struct Other : Unit {
  int with_effect() override { return ++effects, 1; }
  int from_field() override { return field; }
  int from_argument(int) override { return 7; }
  long long wide() override { return -1; }
  __int128 wider() override { return __int128(5) << 70; }
  double real() override { return 1.5; }
  int field = 2;
};
void test() {
  Other other;
  Unit *units[] = {hide(new Unit), hide(&other)};
  other.field = 6;
  EXPECT_EACH(units[i & 1]->with_effect(), 1);
  expect_equal("effects", effects, rounds / 2);
  EXPECT_EACH(units[i & 1]->from_field(), i & 1 ? 6 : 2);
  EXPECT_EACH(units[i & 1]->from_argument(i), i & 1 ? 7 : i);
  EXPECT_EACH(units[i & 1]->from_argument(4), i & 1 ? 7 : 4);
  EXPECT_EACH(units[i & 1]->wide(), i & 1 ? -1 : 1LL << 40);
  EXPECT_EACH(units[i & 1]->wider() >> 70, i & 1 ? 5 : 3);
  EXPECT_EACH(units[i & 1]->real() * 2, i & 1 ? 3 : 1);
}
} // namespace almost_constant

// Once `ignored` is found dead, callers pass poison for it, and `nonnull` says nothing.
namespace dead_argument {
NOINLINE __attribute__((pure, nonnull)) int second(const int *ignored, const int *used) {
  return *used + 1;
}
NOINLINE int maybe(const int *ignored, const int *used, bool is_wanted) {
  int result = second(ignored, used);
  return is_wanted ? result : -1;
}
void test() { EXPECT_EACH(maybe(hide(&i), &i, i & 1), i & 1 ? i + 1 : -1); }
} // namespace dead_argument

} // namespace

int main() {
  abi::test();
  throwing::test();
  almost_constant::test();
  dead_argument::test();
}

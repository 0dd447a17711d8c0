// One class can have several subobjects of a base, each with its own targets and its own casts.
// RUN: %{every-build}
#include "harness.h"

#include <typeinfo>

namespace repeated_base {
struct Hook {
  virtual int fire() { return label; }
  virtual int side() { return 0; }
  int label = 0;
};
struct Before : Hook {
  int side() override { return 1; }
};
struct After : Hook {
  int side() override { return 2; }
};
struct Around final : Before, After {
  int fire() override { return own; }
  int own = 30;
};
void test() {
  Around around;
  Hook *hooks[] = {static_cast<Before *>(&around), static_cast<After *>(&around)};
  EXPECT_EACH(hooks[i & 1]->fire() + hooks[i & 1]->side(), 31 + i % 2);

  // The pointer's class is Around, but it picks the subobject and the slot.
  int (Before::*left)() = &Hook::side;
  int (After::*right)() = &Hook::side;
  int (Around::*members[])() = {left, right, &Around::fire};
  EXPECT_EACH((around.*members[i % 3])(), i % 3 == 2 ? 30 : 1 + i % 3);
}
} // namespace repeated_base

namespace casts {
struct Root {
  virtual ~Root() = default;
};
struct Item : Root {};
struct Mark {
  virtual ~Mark() = default;
};
struct First : Item {};
struct Second : Item {};
struct Ambiguous : Mark, First, Second {};
struct Secret : Mark, private Item {
  Root *root() { return this; }
};
struct Near : Mark, Item {};
struct Far : Item, Mark {};

template <class To, class From> NOINLINE To *cast(From *from) { return dynamic_cast<To *>(from); }

struct Shared : virtual Root {
  Shared();
  long early_marks;
};
struct Finished : Mark, Shared {};
NOINLINE Shared::Shared() {
  early_marks = SUM(!!cast<Mark, Root>(this) + (typeid(*hide<Root>(this)) != typeid(Shared)));
  EXPECT_EACH((cast<Shared, Root>(this) == this), 1);
}

void test() {
  Ambiguous ambiguous;
  Secret secret;
  Near near;
  Far far;
  Mark *marks[] = {&ambiguous, &secret, &near, &far};
  Item *items[] = {nullptr, nullptr, &near, &far};
  EXPECT_EACH(cast<Item>(marks[i % 4]) == items[i % 4], 1);

  // Going down, each copy of an ambiguous base finds the object that holds it.
  First *first = &ambiguous;
  Second *second = &ambiguous;
  Root *roots[] = {first, second, secret.root(), nullptr};
  Item *holders[] = {first, second, static_cast<Item *>(secret.root()), nullptr};
  EXPECT_EACH(cast<Item>(roots[i % 4]) == holders[i % 4], 1);
  EXPECT_EACH(cast<Mark>(roots[i % 4]) == (i % 4 < 2 ? &ambiguous : nullptr), 1);

  Finished finished;
  expect_equal("during construction", finished.early_marks, 0);
  EXPECT_EACH((cast<Mark, Root>(&finished) == &finished), 1);
}
} // namespace casts

int main() {
  repeated_base::test();
  casts::test();
}

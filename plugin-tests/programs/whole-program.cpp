// Only the link sees which objects reach these loops.
// RUN: %{direct-in-program}
#include "harness.h"

struct Step {
  NOINLINE Step() { publish(this); }
  virtual int next(int state) const { return -state; }
  virtual int back(int state) const { return -state; }
};
struct Machine {
  const Step *idle, *busy;
};
struct Link {
  const Link *rest;
  const Step *step;
};
using Move = int (Step::*)(int) const;

const Step *parse_step(int letter);
long never_the_base(const Step *), from_factory(), one_field(const Machine *), listed(const Link *);
long constant_member_pointer(const Step *), flowing_member_pointer(const Step *, const Move *);

#ifndef OTHER_UNIT
NOINLINE long never_the_base(const Step *step) { return SUM(step->next(i)); }
NOINLINE long from_factory() {
  const Step *steps[3];
  for (int letter = 0; letter < 3; ++letter)
    steps[letter] = parse_step(letter);
  return SUM(steps[i % 3]->next(i));
}
NOINLINE long one_field(const Machine *machine) { return SUM(machine->busy->next(i)); }
NOINLINE long listed(const Link *link) { return SUM((link = link->rest)->step->next(i)); }
NOINLINE long constant_member_pointer(const Step *step) { return SUM((step->*&Step::back)(i)); }
NOINLINE long flowing_member_pointer(const Step *step, const Move *moves) {
  return SUM((step->*moves[i & 1])(i));
}
#else
template <int Stride> struct By : Step {
  int next(int state) const override { return state + Stride; }
  int back(int state) const override { return state - Stride; }
};

NOINLINE const Step *parse_step(int letter) {
  switch (letter) {
  case 0:
    return new By<10>;
  case 1:
    return new By<11>;
  default:
    return new By<12>;
  }
}

int main() {
  EXPECT_DIRECT(never_the_base(new By<1>), i + 1);
  EXPECT_DIRECT(from_factory(), i + 10 + i % 3);
  EXPECT_DIRECT(one_field(new Machine{new By<2>, new By<3>}), i + 3);
  Link first, second{&first, new By<4>};
  first = {&second, new By<5>};
  EXPECT_DIRECT(listed(&first), i + 4 + i % 2);
  EXPECT_DIRECT(constant_member_pointer(new By<6>), i - 6);
  Move moves[] = {&Step::next, &Step::back};
  EXPECT_DIRECT(flowing_member_pointer(new By<7>, moves), i & 1 ? i - 7 : i + 7);
}
#endif

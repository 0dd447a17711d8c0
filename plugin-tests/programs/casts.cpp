// dynamic_cast gets by without the runtime library, and typeid tells a call its class.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
#include "harness.h"

long down(), across(), from_virtual_base(), chained(), after_typeid();

#ifndef OTHER_UNIT
#include <typeinfo>

struct Event {
  virtual int code() const { return 0; }
};
struct Key : Event {
  int code() const override { return 1; }
};
struct Repeat : Key {};
struct Point {
  virtual ~Point() = default;
  int x = 7;
};
struct Click : Event, Point {
  int code() const override { return 2; }
};
struct Touch : virtual Event {
  int fingers = 3;
};
struct Pinch : Point, Touch {};

template <class Test> NOINLINE static long tally(Event *even, Event *odd, Test test) {
  Event *queue[] = {even, odd};
  return SUM(test(queue[i & 1]));
}

long down() {
  return tally(new Repeat, new Click, [](Event *event) { return !!dynamic_cast<Key *>(event); });
}

long across() {
  return tally(new Key, new Click, [](Event *event) {
    auto *point = dynamic_cast<Point *>(event);
    return point ? point->x : 0;
  });
}

long from_virtual_base() {
  return tally(new Touch, new Pinch,
               [](Event *event) { return dynamic_cast<Touch &>(*event).fingers; });
}

long chained() {
  return tally(new Key, new Click, [](Event *event) {
    if (auto *key = dynamic_cast<Key *>(event))
      return key->code();
    return dynamic_cast<Click *>(event)->code();
  });
}

long after_typeid() {
  return tally(new Key, new Click,
               [](Event *event) { return typeid(*event) == typeid(Click) ? event->code() : 0; });
}
#else
int main() {
  EXPECT_DIRECT(down(), i % 2 == 0);
  EXPECT_DIRECT(across(), i & 1 ? 7 : 0);
  EXPECT_DIRECT(from_virtual_base(), 3);
  EXPECT_DIRECT(chained(), 1 + i % 2);
  EXPECT_DIRECT(after_typeid(), i & 1 ? 2 : 0);
}
#endif

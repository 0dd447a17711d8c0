// The invoker and the manager of the standard wrappers.
// REDEFINE: %{flags} = -std=c++2b %{library}
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
// REDEFINE: %{library} = -stdlib=libc++
// RUN: %if libcxx %{ %{direct-in-unit} %}
// RUN: %if libcxx %{ %{direct-in-program} %}
#include "harness.h"

long as_argument(), as_member(), plain_function(), copied(), move_only();

#ifndef OTHER_UNIT
#include <functional>

NOINLINE static long each(const std::function<int(int)> &visit) { return SUM(visit(i)); }
long as_argument() {
  return each([step = rounds](int value) { return value + step; });
}

struct Button {
  NOINLINE long press(int count) { return handlers[count & 1](count); }
  std::function<long(long)> handlers[2];
};
long as_member() {
  long large[8] = {3};
  Button button;
  button.handlers[0] = [](long count) { return -count; };
  button.handlers[1] = [large](long count) { return count * large[0]; };
  return SUM(button.press(i));
}

static short halve(short value) { return value / 2; }
NOINLINE static long each(std::function<short(short)> *visit) { return SUM((*visit)(i)); }
long plain_function() {
  std::function<short(short)> visit = halve;
  return each(&visit);
}

NOINLINE static int call_copy(std::function<int()> copy) { return copy(); }
long copied() {
  std::function<int()> original = [value = rounds] { return value; };
  return SUM(call_copy(original));
}

#ifdef __cpp_lib_move_only_function
using Task = std::move_only_function<unsigned(unsigned)>;
#else
using Task = std::function<unsigned(unsigned)>;
#endif
NOINLINE static long drain(Task task) { return SUM(task(i)); }
long move_only() {
  return drain([calls = 0u](unsigned value) mutable { return value + calls++; });
}
#else
int main() {
  EXPECT_DIRECT(as_argument(), i + rounds);
  EXPECT_DIRECT(as_member(), i & 1 ? i * 3 : -i);
  EXPECT_DIRECT(plain_function(), i / 2);
  EXPECT_DIRECT(copied(), rounds);
  EXPECT_DIRECT(move_only(), i * 2);
}
#endif

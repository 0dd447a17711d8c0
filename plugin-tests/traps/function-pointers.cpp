// Function addresses take ways that no analysis follows, and tables are not vtables.
// REDEFINE: %{outside} = %t.so
// RUN: %{compile-outside} -shared -o %t.so
// RUN: %{every-build}
#include "harness.h"

#include <functional>
#include <stdint.h>
#include <string.h>

using Callback = int (*)(int);
struct Handle;
struct Methods {
  int (*get)(Handle *);
};
// Laid out, and called, like an object with a vtable.
struct Handle {
  Methods *methods;
};

#pragma GCC visibility push(default)
void set_callback(Callback *callback);
void set_function(std::function<int(int)> &function);
void patch(Methods *methods);
#pragma GCC visibility pop

#ifdef OUTSIDE
void set_callback(Callback *callback) {
  *callback = [](int value) { return value + 50; };
}
void set_function(std::function<int(int)> &function) {
  function = [](int value) { return value + 60; };
}
void patch(Methods *methods) {
  methods->get = [](Handle *) { return 3; };
}
#else
static int same(int value) { return value; }
static int twice(int value) { return value * 2; }

static void set_by_library() {
  Callback callback = same;
  EXPECT_EACH((i == 9 ? set_callback(&callback) : void(), callback(i)), i < 9 ? i : i + 50);
  std::function<int(int)> function = [](int value) { return -value; };
  EXPECT_EACH((i == 9 ? set_function(function) : void(), function(i)), i < 9 ? -i : i + 60);
}

static void through_integer() {
  volatile uintptr_t key = 0x5a5a;
  uintptr_t scrambled = reinterpret_cast<uintptr_t>(twice) ^ key;
  Callback callbacks[] = {same, reinterpret_cast<Callback>(scrambled ^ key)};
  EXPECT_EACH(callbacks[i & 1](i), i << i % 2);
}

static void through_bytes() {
  Callback from = twice, to = same;
  char packet[sizeof from + 1];
  memcpy(packet + 1, &from, sizeof from);
  volatile size_t size = sizeof to;
  EXPECT_EACH((i == 9 && memcpy(&to, packet + 1, size), to(i)), i < 9 ? i : i * 2);
}

static Methods methods = {[](Handle *) { return 1; }};
NOINLINE static long get(Handle *handle) { return SUM(handle->methods->get(handle)); }

static void changed_table() {
  Handle handle = {&methods};
  expect_equal("as initialized", get(&handle), rounds);
  methods.get = [](Handle *) { return 2; };
  expect_equal("changed here", get(&handle), 2 * rounds);
  patch(handle.methods);
  expect_equal("changed by the library", get(&handle), 3 * rounds);
}

int main() {
  set_by_library();
  through_integer();
  through_bytes();
  changed_table();
}
#endif

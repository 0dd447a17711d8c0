// A library that no link sees derives from a leaf class, and sets a callback.
// REDEFINE: %{outside} = -DLIBRARY='"%t.so"' -ldl
// RUN: %{compile-outside} -shared -o %t.so
// RUN: %{every-build}
#include "harness.h"

#include <dlfcn.h>

struct Command {
  virtual int run(int argument) { return argument; }
};
struct Host {
  Command *command;
  int (*callback)(int);
};

#ifdef OUTSIDE
struct Extension : Command {
  int run(int argument) override { return argument + 100; }
};
extern "C" void extend(Host *host) {
  *host = {new Extension, [](int value) { return value * 5; }};
}
#else
static Host host = {new Command, [](int value) { return -value; }};

NOINLINE static long serve() { return SUM(host.command->run(i) + host.callback(i)); }

int main() {
  expect_equal("built in", serve(), 0);
  reinterpret_cast<void (*)(Host *)>(dlsym(dlopen(LIBRARY, RTLD_NOW), "extend"))(&host);
  expect_equal("extended", serve(), SUM(i * 6 + 100));
}
#endif

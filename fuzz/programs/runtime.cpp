// The shared library that generated programs print through, one line for each program.
#include "prelude.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

void load_library(const char *path) {
  if (!dlopen(path, RTLD_NOW)) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(1);
  }
}

void begin_program(const char *name) { std::printf("\n%s:", name); }

void trace(unsigned value) { std::printf(" %x", value); }

// Static destructors trace too, and their order across units depends on the link. Skip them.
void finish() {
  std::puts("");
  std::fflush(stdout);
  std::_Exit(0);
}

unsigned opaque(unsigned value) { return value; }

unsigned hash(const char *text) {
  unsigned sum = 0;
  for (; *text; ++text)
    sum = sum * 33 + *text;
  return sum;
}

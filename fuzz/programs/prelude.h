// What every generated unit starts with. The runner precompiles it.
#ifndef FUZZ_PRELUDE_H
#define FUZZ_PRELUDE_H

#include <cstdarg>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <typeinfo>
#include <vector>

#define API __attribute__((visibility("default")))
#define NOINLINE __attribute__((noinline))
#define WEAK __attribute__((weak))

API void load_library(const char *path);
API void begin_program(const char *name);
API void trace(unsigned value);
[[noreturn]] API void finish();

// Returns its argument, which no optimizer can know.
API unsigned opaque(unsigned value);
API unsigned hash(const char *text);

// Tells which subobject a cast found, whatever the object's address.
inline unsigned offset(const void *found, const void *from) {
  return found ? static_cast<const char *>(found) - static_cast<const char *>(from) : 1;
}

struct Error {
  unsigned code;
};

// Too large for registers: passed `byval` and returned through `sret`.
struct Large {
  unsigned long first, second, third;
};

using Callback = unsigned (*)(unsigned);
using Closure = std::function<unsigned(unsigned)>;
template <class Class, class Signature> using Member = Signature Class::*;

#endif

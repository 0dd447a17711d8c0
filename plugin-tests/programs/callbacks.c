// Function pointers as C programs keep them.
// REDEFINE: %{flags} = -x c
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
#include "harness.h"

long in_field(void), in_operations(void), comparator(void), by_opcode(void), in_global(void);
long in_grown_array(void);

#ifndef OTHER_UNIT
#include <stdlib.h>

static int add_one(int x) { return x + 1; }
static int negate(int x) { return -x; }
static int triple(int x) { return x * 3; }

struct parser {
  int (*on_error)(int);
  int (*on_token)(int);
};
NOINLINE static struct parser *parser_new(int (*on_token)(int)) {
  struct parser *parser = calloc(1, sizeof *parser);
  parser->on_error = negate;
  parser->on_token = on_token;
  return parser;
}
NOINLINE static long parse(struct parser *parser) { return SUM(parser->on_token(i)); }
long in_field(void) { return parse(parser_new(add_one)); }

struct device_operations {
  int (*open)(int);
  int (*read)(int);
};
struct device {
  int number;
  const struct device_operations *operations;
};
static const struct device_operations disk = {negate, triple}, tape = {negate, add_one};
NOINLINE static int device_read(const struct device *device, int block) {
  return device->operations->read(block);
}
long in_operations(void) {
  struct device devices[] = {{0, &disk}, {1, &tape}};
  return SUM(device_read(&devices[i & 1], i));
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int descending(const void *a, const void *b) { return ascending(b, a); }
NOINLINE static int first(const int *items, int count, int (*order)(const void *, const void *)) {
  const int *best = items;
  for (int item = 1; item < count; ++item)
    if (order(&items[item], best) < 0)
      best = &items[item];
  return *best;
}
long comparator(void) {
  int items[] = {4, 9, 2, 7}, count = rounds ? 4 : 1;
  return SUM(first(items, count, descending) - first(items, count, ascending));
}

static int (*const instructions[])(int) = {add_one, negate, triple};
long by_opcode(void) { return SUM(instructions[i % 3](i)); }

int (*log_hook)(int) = negate;
NOINLINE static void set_log_hook(int (*hook)(int)) { log_hook = hook; }
long in_global(void) {
  set_log_hook(triple);
  return SUM(log_hook(i));
}

static int (**listeners)(int), listener_count;
NOINLINE static void listen_with(int (*listener)(int)) {
  listeners = realloc(listeners, ++listener_count * sizeof *listeners);
  listeners[listener_count - 1] = listener;
}
long in_grown_array(void) {
  listen_with(negate);
  listen_with(add_one);
  return SUM(listeners[i % listener_count](i));
}
#else
int main(void) {
  EXPECT_DIRECT(in_field(), i + 1);
  EXPECT_DIRECT(in_operations(), i & 1 ? i + 1 : i * 3);
  EXPECT_DIRECT(comparator(), 7);
  EXPECT_DIRECT(by_opcode(), i % 3 == 0 ? i + 1 : i % 3 == 1 ? -i : i * 3);
  EXPECT_DIRECT(in_global(), i * 3);
  EXPECT_DIRECT(in_grown_array(), i & 1 ? i + 1 : -i);
}
#endif

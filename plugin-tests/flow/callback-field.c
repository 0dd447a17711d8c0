// A function address flows as a vtable address does, field by field.
// RUN: %clang -O2 %bare -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s -o %t.o \
// RUN:   2>&1 | FileCheck %s

struct handlers {
  int (*on_open)(int), (*on_close)(int);
};
struct handlers *installed;

static int opened(int n) { return n + 1; }
static int closed(int n) { return n - 1; }

void install(void) {
  installed = __builtin_malloc(sizeof *installed);
  *installed = (struct handlers){opened, closed};
}

// CHECK: indirect call guarded (Guard): closed [
int finish(int n) { return installed->on_close(n); }

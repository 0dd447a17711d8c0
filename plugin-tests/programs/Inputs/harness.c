#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

const int rounds = 120;

static long dispatches;
static int has_failed;

void publish(const void *object) { (void)object; }
void *obscure(const void *object) { return (void *)object; }

// The hooks of -fsanitize-coverage=trace-pc,indirect-calls.
void __sanitizer_cov_trace_pc(void) {}
void __sanitizer_cov_trace_pc_indir(void *callee) { dispatches += callee != NULL; }

// The hook of --wrap=__dynamic_cast.
__attribute__((weak)) void *__real___dynamic_cast(void *, void *, void *, long);
void *__wrap___dynamic_cast(void *object, void *from, void *to, long hint) {
  ++dispatches;
  return __real___dynamic_cast(object, from, to, hint);
}

void reset_meter(void) { dispatches = 0; }

void expect_equal(const char *what, long actual, long expected) {
  if (actual != expected) {
    fprintf(stderr, "%s gave %ld, not %ld\n", what, actual, expected);
    exit(1);
  }
}

// Setting up and tearing down are cold, and may dispatch a few times.
void expect_no_dispatch(const char *what) {
  if (dispatches > rounds / 10) {
    fprintf(stderr, "%s dispatched %ld times in %d rounds\n", what, dispatches, rounds);
    has_failed = 1;
  }
}

// One run names every loop that still dispatches.
__attribute__((destructor)) static void fail_at_exit(void) {
  if (has_failed)
    _Exit(1);
}

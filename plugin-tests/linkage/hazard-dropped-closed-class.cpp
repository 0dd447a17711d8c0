// A proof keeps its target as a guard does. The call would never run, since no object is made.
// RUN: %{test}

#include "Inputs/shape.h"

namespace {
struct Hook {
  virtual int run() { return missing(); }
};
} // namespace

void *hook;
void unused() { hook = new Hook; }

int total(Shape **, int count) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
  return hook ? static_cast<Hook *>(hook)->run() : 3 * count;
}

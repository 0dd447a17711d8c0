// A wrapper that is alone in its unit is no guess for what it wraps. A list's own nodes are.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s

struct Source {
  virtual int size() = 0;
  virtual int twice() = 0;
};
struct Wrapper : Source {
  explicit Wrapper(Source *inner) : inner(inner) {}
  int size() override { return 1; }
  // CHECK-DAG: call on Source stays (NoCandidates)
  int twice() override { return 2 * inner->size(); }
  Source *inner;
};
Source *wrap(Source *inner) { return new Wrapper(inner); }

struct Link {
  explicit Link(Link *next) : next(next) {}
  virtual int size() { return 1; }
  // CHECK-DAG: call on Link guarded (Guard): Link::size()
  virtual int twice() { return 2 * next->size(); }
  Link *next;
};
Link *prepend(Link *next) { return new Link(next); }

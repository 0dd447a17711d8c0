// Forty classes that are all made, so that only the flow of objects tells which reach a call.
#pragma once

struct Shape {
  virtual int area() const = 0;
};

template <int N> struct Nth : Shape {
  int area() const override { return N; }
};

void keep(Shape *);

template <int N> void make_up_to() {
  keep(new Nth<N>);
  if constexpr (N > 1)
    make_up_to<N - 1>();
}
template void make_up_to<40>();

// Keeps the function out of line and its arguments unknown to LLVM, though its callers are known.
#define APART [[gnu::noinline]] static

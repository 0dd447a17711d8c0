// The unit holds all the implementations, or all that are likely.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}

// LLVM's own guesses do not get in the way.
// REDEFINE: %{flags} = -std=c++20 -fdevirtualize-speculatively
// RUN: %if llvm-22+ %{ %{direct-in-unit} %}
#include "harness.h"

struct Codec {
  virtual int encode(int byte) = 0;
};
struct Shift : Codec {
  int encode(int byte) override;
};
struct Token {
  virtual int width(int column) const = 0;
};
struct Tab : Token {
  int width(int column) const override;
};
struct Letter : Token {
  int width(int column) const override;
};
struct Sink {
  virtual int write(int bytes) { return -bytes; }
};

Sink *open_pipe();
void *new_job(int cost);
long one_implementation(Codec *), two_implementations(Token **), private_leaf(Sink *);
long finish(void *job), set_at_startup(), local_static();

#ifndef OTHER_UNIT
int Shift::encode(int byte) { return byte << 1; }
int Tab::width(int column) const { return 8 - column % 8; }
int Letter::width(int) const { return 1; }

namespace {
struct Pipe : Sink {
  int write(int bytes) override { return bytes + 1; }
};
struct Console : Sink {
  int write(int bytes) override { return bytes + 2; }
};

long spent;
struct Job {
  virtual ~Job() {}
  void finish() { delete this; }
};
struct NeverMade : Job {
  ~NeverMade() override { spent = -1; }
};
struct PaidJob : Job {
  explicit PaidJob(int cost) : cost(cost) {}
  ~PaidJob() override { spent = cost; }
  int cost;
};

Sink *const console = new Console;
NOINLINE Sink &default_sink() {
  static Pipe pipe;
  return pipe;
}
} // namespace

Sink *open_pipe() { return new Pipe; }
void *new_job(int cost) { return static_cast<Job *>(new PaidJob(cost)); }

NOINLINE long one_implementation(Codec *codec) { return SUM(codec->encode(i)); }
NOINLINE long two_implementations(Token **line) { return SUM(line[i & 1]->width(i)); }
NOINLINE long private_leaf(Sink *sink) { return SUM(static_cast<Pipe *>(sink)->write(i)); }
NOINLINE long finish(void *job) { return static_cast<Job *>(job)->finish(), spent; }
NOINLINE long set_at_startup() { return SUM((publish(console), console->write(i))); }
NOINLINE long local_static() { return SUM(default_sink().write(i)); }
#else
int main() {
  Token *line[] = {new Tab, new Letter};
  EXPECT_DIRECT(one_implementation(hide(new Shift)), i * 2);
  EXPECT_DIRECT(two_implementations(hide(line)), i & 1 ? 1 : 8 - i % 8);
  EXPECT_DIRECT(private_leaf(hide(open_pipe())), i + 1);
  EXPECT_DIRECT(SUM(finish(obscure(new_job(i)))), i);
  EXPECT_DIRECT(set_at_startup(), i + 2);
  EXPECT_DIRECT(local_static(), i + 1);
}
#endif

// The function that makes the calls also makes the object.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}

// The barriers of strict vtable pointers hide no object.
// REDEFINE: %{flags} = -std=c++20 -fstrict-vtable-pointers
// RUN: %{direct-in-unit}
#include "harness.h"

struct Filter {
  virtual ~Filter() = default;
  virtual int pass(int sample) { return sample; }
};
struct Offset : Filter {
  int pass(int sample) override { return sample + bias; }
  int bias = 4;
};
struct Mute : Filter {
  int pass(int) override { return 0; }
};
struct Leaky : Filter {
  int pass(int sample) override { return publish(this), sample - 1; }
};
struct Tuned : Filter {
  explicit Tuned(int gain);
  int pass(int sample) override;
  int gain;
};
struct Calibrated : Filter {
  Calibrated();
  ~Calibrated() override;
  int pass(int sample) override { return sample * 2; }
  long level;
};
struct Named {
  virtual int letters() { return 1; }
};
struct Left : virtual Filter {};
struct Right : Named, virtual Filter {};
struct Stereo : Left, Right {
  int pass(int sample) override { return sample * channels; }
  int channels = 2;
};
struct Preset : Named, Offset {};

long escaped(), on_heap(), chosen(), built_elsewhere(), virtual_base(), cross_cast(), by_value();
extern long last_level;

#ifndef OTHER_UNIT
int Tuned::pass(int sample) { return sample * gain; }

NOINLINE long escaped() {
  Offset offset;
  Filter *filter = &offset;
  return SUM((publish(filter), filter->pass(i)));
}

NOINLINE long on_heap() {
  Filter *filter = new Leaky;
  long total = SUM(filter->pass(i));
  delete filter;
  return total;
}

NOINLINE long chosen() {
  Offset offset;
  Mute mute;
  return SUM((i % 3 ? static_cast<Filter &>(offset) : mute).pass(i));
}

NOINLINE long built_elsewhere() {
  Tuned tuned(5);
  return SUM(static_cast<Filter &>(tuned).pass(i));
}

NOINLINE Calibrated::Calibrated() { level = SUM((publish(this), pass(i))); }
NOINLINE Calibrated::~Calibrated() { last_level = SUM((publish(this), pass(i + 1))); }

NOINLINE long virtual_base() {
  Stereo stereo;
  Right *right = &stereo;
  return SUM((publish(right), right->pass(i)));
}

NOINLINE long cross_cast() {
  Preset preset;
  Named *named = &preset;
  return SUM(dynamic_cast<Filter &>(*named).pass(i));
}

NOINLINE static Offset make_offset() { return {}; }
NOINLINE long by_value() {
  Filter &&filter = make_offset();
  return SUM((publish(&filter), filter.pass(i)));
}
#else
long last_level;
NOINLINE Tuned::Tuned(int gain) : gain(gain) {}

int main() {
  EXPECT_DIRECT(escaped(), i + 4);
  EXPECT_DIRECT(on_heap(), i - 1);
  EXPECT_DIRECT(chosen(), i % 3 ? i + 4 : 0);
  EXPECT_DIRECT(built_elsewhere(), i * 5);
  EXPECT_DIRECT(Calibrated().level, i * 2);
  expect_equal("the destructor", last_level, SUM(i * 2 + 2));
  EXPECT_DIRECT(virtual_base(), i * 2);
  EXPECT_DIRECT(cross_cast(), i + 4);
  EXPECT_DIRECT(by_value(), i + 4);
}
#endif

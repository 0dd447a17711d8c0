// An object's class changes while it is built and destroyed, and when its storage is reused.
// RUN: %{every-build}
#include "harness.h"

#include <new>
#include <pthread.h>

namespace abstract_base {
long seen;
struct Layer {
  Layer() { look(); }
  virtual ~Layer() { look(); }
  NOINLINE void look() { seen = seen * 1000 + SUM(depth()); }
  virtual void draw() = 0;
  virtual int depth() { return 1; }
};
struct Overlay : Layer {
  Overlay() { look(); }
  void draw() override {}
  int depth() override { return 2; }
};
void test() {
  delete hide<Layer>(new Overlay);
  expect_equal("an abstract class is a dynamic type", seen, rounds * 1'002'001L);
}
} // namespace abstract_base

namespace construction_vtable {
struct Stream {
  virtual int position() { return -1; }
};
NOINLINE long tell(Stream *stream) { return SUM(stream->position()); }
struct Reader : virtual Stream {
  NOINLINE Reader() { told = tell(this); }
  int position() override { return cursor; }
  int cursor = 3;
  long told;
};
struct Padding {
  virtual void pad() {}
  long bytes[5] = {};
};
// Stream lies at another distance from Reader here than in a complete Reader.
struct File : Padding, Reader {
  int position() override { return size; }
  long more[3] = {}, size = 9;
};
void test() {
  File file;
  expect_equal("alone", Reader().told, 3 * rounds);
  expect_equal("as a base", file.told, 3 * rounds);
  expect_equal("when complete", tell(&file), 9 * rounds);
}
} // namespace construction_vtable

struct Phase {
  virtual int number() { return 0; }
  virtual Phase *advance() { return this; }
};
template <int N> struct Nth : Phase {
  int number() override { return N; }
  Phase *advance() override { return new (this) Nth<3 - N>; }
};

namespace reused_storage {
int rebuild_last(Phase *&phase, int round) {
  int number = phase->number();
  if (round == 4)
    phase = new (phase) Nth<2>;
  return number;
}
int compare_first(Phase *&phase) {
  Phase *before = phase;
  int old_number = before->number();
  phase = before->advance();
  return phase == before ? old_number * 10 + phase->number() : -1;
}
void test() {
  alignas(Phase) char storage[sizeof(Phase)];
  Phase *phase = new (storage) Nth<1>;
  EXPECT_EACH(rebuild_last(phase, i), i <= 4 ? 1 : 2);
  EXPECT_EACH(compare_first(phase) * i, (i & 1 ? 12 : 21) * i);
}
} // namespace reused_storage

namespace other_thread {
int turn;
void wait_for(int wanted) {
  while (__atomic_load_n(&turn, __ATOMIC_ACQUIRE) != wanted) {
  }
}
void *replace(void *storage) {
  wait_for(1);
  new (storage) Nth<2>;
  __atomic_store_n(&turn, 2, __ATOMIC_RELEASE);
  return nullptr;
}
void test() {
  alignas(Phase) char storage[sizeof(Phase)];
  pthread_t thread;
  pthread_create(&thread, nullptr, replace, storage);
  Phase *phase = new (storage) Nth<1>;
  long before = SUM(phase->number());
  __atomic_store_n(&turn, 1, __ATOMIC_RELEASE);
  wait_for(2);
  long after = SUM(std::launder(phase)->number());
  pthread_join(thread, nullptr);
  expect_equal("only atomics lie between the calls", after, 2 * before);
}
} // namespace other_thread

// No instruction stores the vptr of these.
namespace constant_objects {
constinit Nth<5> in_data;
struct Bundle {
  long padding[20] = {1, 2, 3};
  Nth<6> copied[4];
};
NOINLINE int number_of(Phase *phase) { return phase->number(); }
void test() {
  Bundle bundle = {};
  Phase *phases[] = {new Nth<4>, &in_data, &bundle.copied[2]};
  EXPECT_EACH(number_of(phases[i % 3]), 4 + i % 3);
}
} // namespace constant_objects

int main() {
  abstract_base::test();
  construction_vtable::test();
  reused_storage::test();
  other_thread::test();
  constant_objects::test();
}

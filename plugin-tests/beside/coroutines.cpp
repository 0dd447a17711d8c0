// Objects live in a coroutine's frame, and are replaced while it is suspended.
// DEFINE: %{test} = -std=c++20 %s -o %t && %t
// RUN: %{compile} %bare %{test}
// RUN: %{compile} %cfg -Rpass=devirt -std=c++20 %s -o %t 2>&1 | FileCheck %s
// RUN: %t
// RUN: %{compile} %cfg -O0 %{test}
// RUN: %{compile} %cfg-lto %{test}
// RUN: %{compile} %cfg-thinlto %{test}
#include <coroutine>
#include <new>

struct Generator {
  struct promise_type {
    Generator get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() {}
    int value;
  };
  using Handle = std::coroutine_handle<promise_type>;
  int next() { return handle.resume(), handle.promise().value; }
  Handle handle;
};

struct Series {
  virtual int term(int index) { return index; }
};
struct Squares : Series {
  int term(int index) override { return index * index; }
};

static void *in_frame;

__attribute__((noinline)) static Generator terms() {
  alignas(Series) char storage[sizeof(Series)];
  Series *series = new (storage) Series;
  in_frame = storage;
  for (int index = 0;; ++index)
    // CHECK: coroutines.cpp:[[#@LINE+1]]:{{.*}} guarded
    co_yield std::launder(series)->term(index);
}

int main() {
  Generator generator = terms();
  for (int index = 0; index < 20; ++index) {
    if (index == 10)
      new (in_frame) Squares;
    if (generator.next() != (index < 10 ? index : index * index))
      return 1;
  }
  generator.handle.destroy();
}

// A bad call still traps, even where a guard or a proof knows its target.
// DEFINE: %{build} = %{compile} -fuse-ld=lld -fvisibility=hidden -fno-sanitize-ignorelist \
// DEFINE:   -fsanitize=cfi-vcall,cfi-icall,cfi-mfcall %s -o %t
// DEFINE: %{test} = %t && not --crash %t v && not --crash %t l && \
// DEFINE:   not --crash %t f && not --crash %t m
// RUN: %{build} -flto && %{test}
// RUN: %{build} -flto %bare && %{test}
// RUN: %{build} %cfg-lto && %{test}
// RUN: %{build} %cfg-thinlto && %{test}

// Under -fwhole-program-vtables LLVM itself drops the check of a call with one possible target.
// RUN: %{build} %cfg-lto -fwhole-program-vtables && %t && not --crash %t f && not --crash %t m

struct Door {
  virtual int open(int key) { return key; }
};
struct Vault {
  virtual int open(int key) { return key + 1; }
};
static int knock(int times) { return times; }
static long pry(long force) { return force; }

volatile int attempts = 50;

template <class Attempt> __attribute__((noinline)) static int repeat(Attempt attempt) {
  int total = 0;
  for (int key = 0; key < attempts; ++key)
    total += attempt(key);
  return total;
}

int main(int count, char **arguments) {
  char mistake = count > 1 ? *arguments[1] : 0;
  Door *door = new Door, *vault = reinterpret_cast<Door *>(new Vault);

  Door *called = mistake == 'v' ? vault : door;
  repeat([=](int key) { return called->open(key); });

  if (mistake == 'l')
    repeat([](int key) {
      Vault local;
      return reinterpret_cast<Door *>(&local)->open(key);
    });

  auto *function = mistake == 'f' ? reinterpret_cast<int (*)(int)>(pry) : knock;
  repeat([=](int key) { return function(key); });

  int (Door::*volatile member)(int) = &Door::open;
  Door *applied = mistake == 'm' ? vault : door;
  repeat([&](int key) { return (applied->*member)(key); });
}

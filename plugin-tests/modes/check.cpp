// Check mode under a false promise: a plain object file has a subclass. Each strategy gives a wrong
// result unchecked, the right one with the fallback, and the call's location with the trap.
// RUN: %clangxx -O2 -DOUTSIDE -fno-rtti -c %s -o %t.outside.o
// RUN: %clangxx -O2 -g %cfg-lto -fwhole-program-vtables -fvisibility=hidden -c %s -o %t.o
// DEFINE: %{link} = %clangxx -O2 %cfg-lto %t.o %t.outside.o

// RUN: %{link} -Wl,-mllvm,-pass-remarks=devirt -o %t.off 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %{link} -Wl,-mllvm,-devirt-check=fallback -o %t.fallback
// RUN: %{link} -Wl,-mllvm,-devirt-check=trap -o %t.trap
// RUN: %t.off && %t.fallback && %t.trap

// DEFINE: %{case} =
// DEFINE: %{test} = not %t.off %{case} && %t.fallback %{case} && \
// DEFINE:   not --crash %t.trap %{case} 2>&1 | FileCheck %s --check-prefix=TRAP%{case}
// REDEFINE: %{case} = 1
// RUN: %{test}
// REDEFINE: %{case} = 2
// RUN: %{test}
// REDEFINE: %{case} = 3
// RUN: %{test}
// REDEFINE: %{case} = 4
// RUN: %{test}

struct Coin {
  virtual int single() { return weight; }
  virtual int uniform() { return 2; }
  virtual bool unique() { return false; }
  virtual int constant() { return 1; }
  int weight = 9;
};
Coin *foreign_coin();

#ifdef OUTSIDE
Coin *foreign_coin() {
  static struct : Coin {
    int single() override { return -1; }
    int uniform() override { return -2; }
    bool unique() override { return true; }
    int constant() override { return -4; }
  } coin;
  return &coin;
}
#else
struct Dime : Coin {
  int uniform() override { return 2; }
  bool unique() override { return true; }
  int constant() override { return 10; }
};
struct Quarter : Coin {
  int constant() override { return 25; }
};

__attribute__((noinline)) int ask(Coin *coin, int question) {
  switch (question) {
  case 1:
    // REMARK-DAG: check.cpp:[[#@LINE+2]]:{{.*}}(SingleImplementation)
    // TRAP1: check.cpp:[[#@LINE+1]]:{{.*}} in ask(Coin*, int) has a target that was ruled out
    return coin->single();
  case 2:
    // REMARK-DAG: check.cpp:[[#@LINE+2]]:{{.*}}(UniformReturn)
    // TRAP2: check.cpp:[[#@LINE+1]]:{{.*}} ruled out
    return coin->uniform();
  case 3:
    // REMARK-DAG: check.cpp:[[#@LINE+2]]:{{.*}}(UniqueReturn)
    // TRAP3: check.cpp:[[#@LINE+1]]:{{.*}} ruled out
    return coin->unique();
  default:
    // REMARK-DAG: check.cpp:[[#@LINE+2]]:{{.*}}(ConstantPropagation)
    // TRAP4: check.cpp:[[#@LINE+1]]:{{.*}} ruled out
    return coin->constant();
  }
}

Coin *volatile purse[] = {new Coin, new Dime, new Quarter};

int main(int count, char **arguments) {
  const int answers[][5] = {{0, 9, 2, 0, 1}, {0, 9, 2, 1, 10}, {0, 9, 2, 0, 25}};
  for (int coin = 0; coin < 3; ++coin)
    for (int question = 1; question <= 4; ++question)
      if (ask(purse[coin], question) != answers[coin][question])
        return 2;
  if (count == 1)
    return 0;
  int question = *arguments[1] - '0';
  return ask(foreign_coin(), question) != (question == 3 ? 1 : -question);
}
#endif

// The fifth proof rests on no promise that could be false, so check mode must never object to it.
// DEFINE: %{test} = -Rpass=devirt %s -o %t 2>&1 | FileCheck %s && %t
// RUN: %clangxx -O2 %cfg -mllvm -devirt-check=trap %{test}
// RUN: %clangxx -O2 %cfg -mllvm -devirt-check=fallback %{test}

struct Tag {
  virtual void tag() {}
};
struct Lamp {
  virtual int watts() { return 40; }
};
struct Neon : Tag, Lamp {
  explicit Neon(int tubes) : tubes(tubes) {}
  int watts() override { return 9 * tubes; }
  int tubes;
};

// CHECK: check-known-object.cpp:[[#@LINE+1]]:{{.*}}(KnownObject)
static int measure(Lamp &lamp) { return lamp.watts(); }

int main(int count, char **) {
  Neon neon(count);
  return measure(neon) != 9;
}

// A table gives a cast's distance, or null. A class from a plain object gets the library's answer.
// RUN: %clangxx -O2 -DSTRANGER -c %s -o %t.o
// RUN: %clangxx -O2 %cfg-lto -Wl,-mllvm,-devirt-count %s %t.o -o %t
// RUN: rm -f %t.counts && env DEVIRT_COUNTS=%t.counts %t && FileCheck %s < %t.counts

// CHECK: hit 500 any of 5 classes
// CHECK-NEXT: miss 100

struct From {
  virtual ~From() = default;
};
struct To {
  virtual ~To() = default;
};
template <int Size> struct Filler {
  virtual ~Filler() = default;
  char bytes[Size];
};
struct Case {
  From *from;
  To *to;
};
template <class Whole> Case both() {
  auto *whole = new Whole;
  return {whole, whole};
}
Case stranger();

#ifdef STRANGER
Case stranger() {
  struct Stranger : Filler<24>, From, To {};
  return both<Stranger>();
}
#else
struct Near : From, To {};
struct Before : To, Filler<200>, From {};
struct Shared : From, virtual To {};
struct Unrelated : From {};
struct Hidden : From, private To {};

volatile Case cases[] = {both<Near>(),        both<Before>(),   both<Shared>(),
                         {new Unrelated, {}}, {new Hidden, {}}, stranger()};

int main() {
  for (int round = 0; round < 600; round++)
    if (dynamic_cast<To *>(cases[round % 6].from) != cases[round % 6].to)
      return 1;
}
#endif

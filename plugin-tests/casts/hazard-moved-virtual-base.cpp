// While Part is made or destroyed inside Whole, its From has the vtable of a complete Part, though
// the virtual base lies elsewhere. So that vtable does not tell how far away the base is.
// RUN: %clangxx -O2 %bare %s -o %t && %t
// RUN: %clangxx -O2 %cfg %s -o %t && %t
// RUN: %clangxx -O2 %cfg-lto %s -o %t && %t

struct From {
  virtual ~From() = default;
};
struct To {
  virtual ~To() = default;
  long member;
};
int mistakes;

[[gnu::noinline]] static void check(From *volatile from, To *expected) {
  for (volatile int round = 0; round < 3; round = round + 1)
    mistakes += dynamic_cast<To *>(from) != expected;
}

struct First : virtual To {};
struct Part : First, From {
  Part() { check(this, this); }
  ~Part() { check(this, this); }
};
struct Whole : Part {
  long padding[4];
};
template <int Size> struct Other : From, To {
  Other() { check(this, this); }
  long padding[Size];
};

int main() {
  From *volatile all[] = {new Part, new Whole, new Other<1>, new Other<2>, new Other<3>};
  for (From *object : all)
    delete object;
  return mistakes;
}

// Under these flags LLVM splits, merges or moves vtables before a link's guards. A call still gets
// guards for the classes of its type, and none for another class with a method of the same shape.
//
// DEFINE: %{flags} =
// DEFINE: %{build} = %clangxx -O2 -fvisibility=hidden -fno-sanitize-ignorelist %{flags} %s -o %t \
// DEFINE:   -Rpass=devirt -Wl,-mllvm,-pass-remarks=devirt
// DEFINE: %{check} = grep 'guarded.*::area' | FileCheck %s --implicit-check-not=Door && %t
// DEFINE: %{test} = %{build} %cfg-lto 2>&1 | %{check} && %{build} %cfg-thinlto 2>&1 | %{check}
//
// REDEFINE: %{flags} = -fwhole-program-vtables
// RUN: %{test}
// REDEFINE: %{flags} = -fwhole-program-vtables -fno-rtti
// RUN: %{test}
// REDEFINE: %{flags} = -fsanitize=cfi-vcall
// RUN: %{test}
// REDEFINE: %{flags} = -fsanitize=cfi-vcall -fwhole-program-vtables
// RUN: %{test}
// REDEFINE: %{flags} = -fsplit-lto-unit
// RUN: %{test}
//
// The compile has already moved the vtables of a closed hierarchy, to put constants beside them.
// REDEFINE: %{flags} = -fwhole-program-vtables -DNAMESPACE=
// RUN: %{test}
//
// RUN: %clangxx -O2 -fvisibility=hidden -fvirtual-function-elimination %cfg-lto %s -o %t \
// RUN:   -Wl,--save-temps,-mllvm,-pass-remarks=devirt 2>&1 | %{check}
// RUN: llvm-dis %t.0.5.precodegen.bc -o - | not grep devirt.types

#ifndef NAMESPACE
#define NAMESPACE open
#endif

inline namespace NAMESPACE {
struct Shape {
  virtual long area(long scale) const = 0;
  virtual int corners() const = 0;
  long side = 2;
};
struct Named {
  virtual char initial() const { return 'r'; }
};
struct Square : Shape {
  long area(long scale) const override { return scale * side * side; }
  int corners() const override { return 4; }
};
struct Ribbon : Named, Shape {
  long area(long scale) const override { return scale * side; }
  int corners() const override { return 8; }
};
struct Door {
  virtual long open(long key) const { return key + width; }
  long width = 9;
};
} // namespace NAMESPACE

// The flow analysis cannot follow an object through this, so only its type can lead to a guess.
template <class Type> static Type *hidden(Type *object) {
  asm volatile("" : "+r"(object) : : "memory");
  return object;
}

volatile int rounds = 10;

int main() {
  long total = 0;
  for (int round = 0; round < rounds; ++round) {
    Square square;
    Ribbon ribbon;
    Door door;
    Shape *shape = hidden(round % 2 ? static_cast<Shape *>(&square) : &ribbon);
    // CHECK-DAG: Square::area
    // CHECK-DAG: Ribbon::area
    total += shape->area(round) + shape->corners() + hidden(&door)->open(round);
  }
  return total != 335;
}

// While a base is made, the object is of that class, laid out as its construction vtable says.
// RUN: %clangxx -O2 %bare %s -o %t
// RUN: %t

#include "Inputs/known.h"

struct Part : virtual From {
  Part();
  long to_self, to_sibling;
};
struct Whole : To, Part {
  long padding[4];
};

inline Part::Part() : to_self(distance<Part>(this)), to_sibling(distance(this)) {}

int main() {
  Whole object;
  return object.to_self != 0 || object.to_sibling != -1;
}

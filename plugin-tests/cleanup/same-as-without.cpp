// Where the plugin has nothing to do, it leaves no trace in the object file.
// RUN: %clangxx -O0 -c %s -o %t.plain.o
// RUN: %clangxx -O0 %cfg -c %s -o %t.ours.o
// RUN: cmp %t.plain.o %t.ours.o
// RUN: %clangxx -O2 -c %s -o %t.plain.o
// RUN: %clangxx -O2 %cfg -c %s -o %t.ours.o
// RUN: cmp %t.plain.o %t.ours.o

struct Shape {
  virtual int area() const;
};

int measure(const Shape &shape) { return shape.area(); }

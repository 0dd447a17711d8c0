// Wrappers that no library provides: only the flow of the address can find their targets.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
#include "harness.h"

long by_reference(), own_table(), model_class(), delegate();

#ifndef OTHER_UNIT
struct FunctionRef {
  template <class F>
  FunctionRef(const F &callable)
      : object(&callable),
        thunk([](const void *object, int x) { return (*static_cast<const F *>(object))(x); }) {}
  const void *object;
  int (*thunk)(const void *, int);
};
NOINLINE static long each(FunctionRef visit) { return SUM(visit.thunk(visit.object, i)); }
long by_reference() {
  return each([](int x) { return x + 1; }) + each([](int x) { return x * rounds; });
}

struct Square {
  int area(int scale) const { return scale * scale; }
};
struct Strip {
  int area(int scale) const { return scale * length; }
  int length;
};

struct AnyShape {
  struct Operations {
    void (*destroy)(void *);
    int (*area)(void *, int);
  };
  template <class T>
  static constexpr Operations operations_of{
      [](void *shape) { delete static_cast<T *>(shape); },
      [](void *shape, int scale) { return static_cast<T *>(shape)->area(scale); }};

  template <class T> AnyShape(T shape) : shape(new T(shape)), operations(&operations_of<T>) {}
  ~AnyShape() { operations->destroy(shape); }
  int area(int scale) const { return operations->area(shape, scale); }
  void *shape;
  const Operations *operations;
};

struct BoxedShape {
  struct Concept {
    virtual ~Concept() = default;
    virtual int area(int scale) const = 0;
  };
  template <class T> struct Model : Concept {
    explicit Model(T shape) : shape(shape) {}
    int area(int scale) const override { return shape.area(scale); }
    T shape;
  };
  template <class T> BoxedShape(T shape) : self(new Model<T>(shape)) {}
  ~BoxedShape() { delete self; }
  int area(int scale) const { return self->area(scale); }
  Concept *self;
};

template <class Shape> NOINLINE static long cover(const Shape (&shapes)[2]) {
  return SUM(shapes[i & 1].area(i));
}
long own_table() { return cover<AnyShape>({Square{}, Strip{3}}); }
long model_class() { return cover<BoxedShape>({Square{}, Strip{4}}); }

struct Delegate {
  const Strip *object;
  int (Strip::*method)(int) const;
};
NOINLINE static long fire(const Delegate &to) { return SUM((to.object->*to.method)(i)); }
long delegate() {
  Strip strip{5};
  return fire({&strip, &Strip::area});
}
#else
int main() {
  EXPECT_DIRECT(by_reference(), i + 1 + i * rounds);
  EXPECT_DIRECT(own_table(), i & 1 ? i * 3 : i * i);
  EXPECT_DIRECT(model_class(), i & 1 ? i * 4 : i * i);
  EXPECT_DIRECT(delegate(), i * 5);
}
#endif

// Casts of an object whose construction is in sight.
#pragma once

struct From {
  virtual void from() {}
};
struct To {
  virtual void to() {}
};

// How far the cast moves the pointer, or -1 if it fails.
template <class Result = To> [[gnu::always_inline]] inline long distance(From *from) {
  Result *result = dynamic_cast<Result *>(from);
  return result ? reinterpret_cast<char *>(result) - reinterpret_cast<char *>(from) : -1;
}

// Each level doubles the paths to the root.
// RUN: %{test}

template <int N> struct Level;
template <> struct Level<0> {
  virtual ~Level() = default;
};
template <int N, int> struct Side : virtual Level<N> {};
template <int N> struct Level : Side<N - 1, 0>, Side<N - 1, 1> {};

Level<0> *volatile root = new Level<7>;

// CHECK: more than 256 inheritance paths in a class
int main() { return dynamic_cast<Level<7> *>(root) == nullptr; }

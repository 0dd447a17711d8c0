// Private classes of two files have one name. Whether a cast tells them apart is up to the
// run-time library, and must not change.
// RUN: %clangxx -O2 -flto -fuse-ld=lld -DMAKER -c %s -o %t.plain.o
// RUN: %clangxx -O2 -flto -fuse-ld=lld %s %t.plain.o -o %t && %t > %t.expected
// RUN: %clangxx -O2 %cfg-lto -DMAKER -c %s -o %t.o
// RUN: %clangxx -O2 %cfg-lto %s %t.o -o %t && %t | diff %t.expected -

struct Node {
  virtual ~Node() = default;
};
namespace {
struct Private : Node {};
} // namespace
Node *make_other();

#ifdef MAKER
Node *make_other() { return new Private; }
#else
Node *volatile node = new Private;
volatile int rounds = 100;

int main() {
  int matches = 0;
  node = make_other();
  for (int i = 0; i < rounds; i++)
    matches += dynamic_cast<Private *>(node) != nullptr;
  __builtin_printf("%d\n", matches);
}
#endif

// A library that is built with the hints of one program still links into another, which makes no
// `Remote` and so need not define what that class uses.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 %cfg-lto -DLIBRARY -c %s -o library.o
// RUN: %clangxx -O2 %cfg-lto -DHAS_NETWORK -c %s -o first.o
// RUN: %clangxx -O2 %cfg-lto library.o first.o -Wl,-mllvm,-devirt-write-hints=hints -o first
// RUN: grep Remote hints

// RUN: %clangxx -O2 %cfg-thinlto -mllvm -devirt-hints=hints -DLIBRARY -c %s -o library.o
// RUN: %clangxx -O2 %cfg-thinlto -c %s -o second.o
// RUN: %clangxx -O2 %cfg-thinlto library.o second.o -Wl,--gc-sections -o second && ./second

struct Source {
  virtual int next() = 0;
};
Source *make_local(), *make_remote();
int next_of(Source *source), receive();

#ifdef LIBRARY
struct Local : Source {
  int next() override { return ++count; }
  int count = 0;
};
struct Remote : Source {
  int next() override { return receive() + 1; }
};
Source *make_local() { return new Local; }
Source *make_remote() { return new Remote; }
int next_of(Source *source) { return source->next(); }
#else
Source *volatile source;
volatile int rounds = 100;

int main() {
  source = make_local();
#ifdef HAS_NETWORK
  if (rounds > 100)
    source = make_remote();
#endif
  int last = 0;
  for (int round = 0; round < rounds; round++)
    last = next_of(source);
  return last != 100;
}
#ifdef HAS_NETWORK
int receive() { return rounds; }
#endif
#endif

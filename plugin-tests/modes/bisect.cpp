// scripts/bisect finds, among several rewrites, the one that exposes a bug in the program: two
// units disagree about an inline method, and a guard inlines the body that the linker drops.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -O2 -DOUTDATED -c %s -o outdated.o
// The flags must also suit a command that assembles a file.
// RUN: touch empty.s
// RUN: echo "%clangxx -O2 -g %cfg -fsave-optimization-record" \
// RUN:   '$DEVIRT_CFLAGS outdated.o empty.s "$1" -o test && ./test' > try.sh
// RUN: not sh try.sh %s
// RUN: %repo/scripts/bisect --records . --report %report -- sh try.sh %s | FileCheck %s

struct Meter {
  virtual int volts() { return 1; }
  virtual int amperes() { return 1; }
#ifdef OUTDATED
  virtual int watts() { return 1; }
#else
  virtual int watts() { return 1000; }
#endif
  virtual int ohms() { return 1; }
};

#ifdef OUTDATED
Meter *spare = new Meter;
#else
Meter *volatile meter = new Meter;

int main() {
  int total = 0;
  for (int reading = 0; reading < 100; ++reading) {
    total += meter->volts();
    total += meter->amperes();
    // CHECK: bisect.cpp:[[#@LINE+1]]
    total += meter->watts();
    total += meter->ohms();
  }
  return total != 400;
}
#endif

// The program replaces a method and a callback of a shared library, which must call the new ones.
// DEFINE: %{library} = %{compile} -DLIBRARY -shared -fPIC -Wl,-z,defs %s -o %t.so
// RUN: %{library} && %{compile} %s %t.so -o %t && %t
// RUN: %{library} %bare && %t
// RUN: %{library} %cfg && %t
// RUN: %{library} %cfg-lto && %t
// RUN: %{library} %cfg-thinlto && %t
// RUN: %{library} %cfg -fsemantic-interposition && %t
// RUN: %{library} %cfg-lto -fsemantic-interposition && %t

// RUN: %{compile} %cfg-lto -shared -fPIC -Wl,-z,defs %S/Inputs/ledger.cpp -o %t.ledger.so
// RUN: %{compile} %cfg-lto %S/Inputs/main.cpp %t.ledger.so -o %t && %t

struct Greeter {
  virtual int greet();
};
int default_hook();
int serve(int count);

#ifdef LIBRARY
int Greeter::greet() { return 1; }
int default_hook() { return 10; }

Greeter *greeter = new Greeter;
int (*hook)() = default_hook;

int serve(int count) {
  int total = 0;
  while (count--)
    total += greeter->greet() + hook();
  return total;
}
#else
int Greeter::greet() { return 2; }
int default_hook() { return 20; }

int main() { return serve(100) != 2200; }
#endif

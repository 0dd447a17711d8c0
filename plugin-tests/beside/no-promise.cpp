// A config file turns type tests on, but promises nothing. Only the user's own flag does, which
// shows here as a wrong result: a plain object file has a subclass.
// RUN: %{compile} -DOUTSIDE -fno-rtti -c %s -o %t.outside.o
// DEFINE: %{build} = %{compile} -fvisibility=hidden %s %t.outside.o -o %t

// RUN: %{build} %cfg && %t
// RUN: %{build} %cfg-lto && %t
// RUN: %{build} %cfg-thinlto && %t
// RUN: %{build} %cfg -flto -fuse-ld=lld && %t
// RUN: %{build} %cfg-lto %cfg-lto && %t
// RUN: %{build} %cfg-lto -Wl,--lto-whole-program-visibility && %t
// RUN: %{build} %cfg-lto -fwhole-program-vtables -fno-whole-program-vtables && %t
// RUN: %{build} %cfg-lto -fno-record-command-line && %t
// RUN: %{build} %cfg-lto -mllvm -devirt-limit=0 -Wl,-mllvm,-devirt-limit=0 && %t

// Nor does an object compiled at -O0 carry a promise to an optimizing link.
// RUN: %{compile} -O0 -Xclang -disable-O0-optnone -fvisibility=hidden %cfg-lto -c %s -o %t.o
// RUN: %{compile} %cfg-lto %t.o %t.outside.o -o %t && %t

// RUN: %{build} %cfg-lto -fwhole-program-vtables && not %t
// RUN: %{build} -fwhole-program-vtables %cfg-thinlto && not %t
// RUN: echo -fwhole-program-vtables > %t.rsp
// RUN: %{build} %cfg-lto @%t.rsp && not %t

struct Lock {
  virtual int pins() { return 5; }
};
Lock *outside_lock();

#ifdef OUTSIDE
Lock *outside_lock() {
  static struct : Lock {
    int pins() override { return 6; }
  } lock;
  return &lock;
}
#else
Lock *volatile inside = new Lock;

int main() { return inside->pins() != 5 || outside_lock()->pins() != 6; }
#endif

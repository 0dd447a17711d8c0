// A call on a dead object, or on one of the wrong class, is still reported.
// REQUIRES: sanitizers
// DEFINE: %{asan} = -fsanitize=address %s -o %t && not %t 2>&1 | FileCheck %s --check-prefix=ASAN
// DEFINE: %{ubsan} = -fsanitize=vptr -fno-sanitize-recover=all %s -o %t && \
// DEFINE:   not %t 2>&1 | FileCheck %s --check-prefix=UBSAN
// RUN: %{compile} %cfg %{asan}
// RUN: %{compile} %cfg-lto %{asan}
// RUN: %{compile} %cfg -DCONFUSED %{ubsan}
// RUN: %{compile} %cfg-lto -DCONFUSED %{ubsan}
// ASAN: heap-use-after-free
// UBSAN: does not point to an object of type 'Socket'

struct Socket {
  virtual int send(int bytes) { return bytes; }
};
struct Timer {
  virtual int send(int ticks) { return -ticks; }
};

Socket *volatile socket;

int main() {
#ifdef CONFUSED
  socket = reinterpret_cast<Socket *>(new Timer);
#else
  socket = new Socket;
  delete socket;
#endif
  for (int bytes = 0; bytes < 100; ++bytes)
    socket->send(bytes);
}

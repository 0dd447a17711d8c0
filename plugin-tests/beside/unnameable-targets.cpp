// A guess must not break the link. The library hides the methods and the vtable of a class whose
// definition the program sees, and nothing at all defines the methods of another.
// RUN: %{compile} -DLIBRARY -shared -fPIC -fvisibility=hidden %s -o %t.so
// RUN: %{compile} %s %t.so -o %t && %t
// RUN: %{compile} %bare %s %t.so -o %t && %t
// RUN: %{compile} %cfg %s %t.so -o %t && %t
// RUN: %{compile} %cfg-lto %s %t.so -o %t && %t
// RUN: %{compile} %cfg-thinlto %s %t.so -o %t && %t

struct Device {
  virtual int poll(int port);
};
struct Modem : Device {
  int poll(int port) override;
};
struct Missing : Device {
  int poll(int port) override;
};
__attribute__((visibility("default"))) Modem *open_modem();

#ifdef LIBRARY
int Device::poll(int) { return 0; }
int Modem::poll(int port) { return port; }
Modem *open_modem() { return new Modem; }
#else
// The optimizer removes this use, but not before the plugin has seen the vtable.
static Device *open_missing() { return new Missing; }
static bool is_missing_wanted() { return false; }

int main() {
  Device *device = is_missing_wanted() ? open_missing() : open_modem();
  int total = 0;
  for (int port = 0; port < 100; ++port)
    total += device->poll(port);
  return total != 4950;
}
#endif

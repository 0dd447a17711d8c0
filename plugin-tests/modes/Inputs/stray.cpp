// The part of the zoo that is built without the plugin.
struct Animal {
  virtual int legs() const { return 4; }
};
struct Spider : Animal {
  int legs() const override { return 8; }
};
Animal *stray() { return new Spider; }
int (*keeper)() = [] { return 1; };

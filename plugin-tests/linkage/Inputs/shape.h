#pragma once

struct Shape {
  virtual int sides() = 0;
  virtual int color() { return 0; }
};

int missing();
int present();

// Each test defines this, and returns 3 for each triangle.
int total(Shape **shapes, int count);

// The budget goes to the call that does the work, and not to the one that refills a buffer.
// RUN: %clangxx -O2 %cfg -S -emit-llvm %s -o - | FileCheck %s

#include "../budgets/Inputs/repeat.h"

volatile unsigned long port;
struct Buffer {
  virtual void grow(unsigned long size);
  virtual void put(unsigned long size);
  unsigned long capacity;
};
// The budget has room for one of these.
#define PULSE() port = size;
void Buffer::grow(unsigned long size) { TIMES_64(PULSE) TIMES_16(PULSE) }
void Buffer::put(unsigned long size) { TIMES_64(PULSE) TIMES_32(PULSE) }

// CHECK-LABEL: @reserve(
// CHECK-NOT: store volatile
extern "C" void reserve(Buffer &buffer, unsigned long size) {
  if (size > buffer.capacity)
    buffer.grow(size);
}

// CHECK-LABEL: @write_even(
// CHECK: store volatile
extern "C" void write_even(Buffer &buffer, unsigned long size) {
  if (size % 2 == 0)
    buffer.put(size);
}

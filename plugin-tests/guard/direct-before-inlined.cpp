// A budget that cannot afford a target's body still buys a direct call to it.
// RUN: %clangxx -O2 %cfg -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SHORT
// RUN: %clangxx -O2 %cfg -mllvm -devirt-growth=1000 -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --check-prefix=AMPLE

#include "../budgets/Inputs/repeat.h"

volatile int port;
struct Device {
  virtual void send(int byte);
};
#define PULSE() port = byte;
void Device::send(int byte) { TIMES_64(PULSE) TIMES_64(PULSE) TIMES_32(PULSE) }

// SHORT-LABEL: @transmit(
// SHORT: call void @_ZN6Device4sendEi(
// AMPLE-LABEL: @transmit(
// AMPLE-NOT: call void @_ZN6Device4sendEi(
// AMPLE: store volatile
extern "C" void transmit(Device &device, int byte) { device.send(byte); }

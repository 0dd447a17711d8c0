// Imports past the limit share one number, so the caller's own proves nothing of the target's.
// RUN: %clangxx -O2 %cfg -Rpass-analysis=devirt -Rpass-missed=devirt -fno-caret-diagnostics \
// RUN:   -c %s -o %t.o 2>&1 | FileCheck %s

#include "Inputs/repeat.h"

template <int N> int imported();

void many() {
#define CALL() imported<__COUNTER__>();
  TIMES_1024(CALL) TIMES_1024(CALL) TIMES_1024(CALL) TIMES_1024(CALL)
}

struct Node {
  virtual int value();
};
int Node::value() { return imported<-1>(); }

int sum(Node *node) {
  // CHECK: more than 4096 symbols come from other modules
  // CHECK: cpp:[[@LINE+1]]:{{.*}} stays (NewImports)
  return node->value() + imported<-2>();
}

// A function may call itself directly only if it is too large to lose its inlining by that.
// RUN: %clangxx -O2 %cfg -Rpass=devirt -Rpass-missed=devirt -fno-caret-diagnostics -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s

volatile int port;

struct Tree {
  virtual int small();
  virtual int large();
  Tree *left;
};
Tree *grow(Tree *left) {
  Tree *tree = new Tree;
  tree->left = left;
  return tree;
}

// CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} stays (OpaqueTargets)
int Tree::small() { return left ? left->small() + port : 0; }

int Tree::large() {
#pragma unroll
  for (int i = 0; i < 60; i++)
    port = i;
  // CHECK-DAG: cpp:[[@LINE+1]]:{{.*}} (Guard): Tree::large()
  return left ? left->large() + port : 0;
}

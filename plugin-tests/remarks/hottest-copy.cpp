// The hottest copy of a call speaks for all that share its fate, wherever it stands among them.
// RUN: %clangxx -O2 %cfg -c %s -o %t.o -foptimization-record-file=%t.yaml \
// RUN:   -foptimization-record-passes=devirt
// RUN: FileCheck %s --implicit-check-not=Function: < %t.yaml
// CHECK: Function: looped
// It has a heat of 181, and each of the others 16.
// CHECK: Heat: '213'

struct Task {
  virtual void run(int);
};
void Task::run(int) {}

static void start(Task &task) { task.run(0); }

extern "C" void before(Task &task) { start(task); }

extern "C" void looped(Task &task, volatile bool &again) {
  do
    start(task);
  while (again);
}

extern "C" void after(Task &task) { start(task); }

// A loop heats a call, a branch cools it, and paths that throw or unwind are dead cold.
// RUN: %clangxx -O2 %cfg -gline-tables-only -c %s -o %t.o -foptimization-record-file=%t.yaml \
// RUN:   -foptimization-record-passes=devirt
// RUN: awk '/^DebugLoc/,/Line/ { if (match($0, /Line: [0-9]+/)) line = substr($0, RSTART, RLENGTH) } \
// RUN:   /Heat:/ { print line, $3 }' %t.yaml | FileCheck %s

struct Task {
  virtual void run(int);
};
void Task::run(int) {}
void may_throw();

// CHECK-DAG: Line: [[#@LINE+1]] '16'
void plain(Task &task) { task.run(0); }

void looped(Task &task, volatile bool &again) {
  do
    // CHECK-DAG: Line: [[#@LINE+1]] '181'
    task.run(0);
  while (again);
}

void branched(Task &task, bool wanted) {
  if (wanted)
    // CHECK-DAG: Line: [[#@LINE+1]] '13'
    task.run(0);
}

void unexpected(Task &task, bool wanted) {
  if (__builtin_expect(wanted, false))
    // CHECK-DAG: Line: [[#@LINE+1]] '2'
    task.run(0);
}

void failing(Task &task, bool failed) {
  if (failed) {
    // CHECK-DAG: Line: [[#@LINE+1]] '0'
    task.run(0);
    throw 1;
  }
}

void unwinding(Task &task) {
  try {
    may_throw();
  } catch (...) {
    // CHECK-DAG: Line: [[#@LINE+1]] '0'
    task.run(0);
  }
}

// Six early returns would leave one call in 64, but loops are there to be run.
void checked(Task &task, volatile bool &failed) {
  if (failed || failed || failed || failed || failed || failed)
    return;
  do
    // CHECK-DAG: Line: [[#@LINE+1]] '42'
    task.run(0);
  while (!failed);
}

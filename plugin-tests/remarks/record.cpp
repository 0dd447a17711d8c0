// The optimization record has the fields that tools read.
// RUN: %clangxx -O2 %cfg -fsave-optimization-record -foptimization-record-passes=devirt \
// RUN:   -foptimization-record-file=%t.yaml -c %s -o %t.o
// RUN: FileCheck %s < %t.yaml

struct Shape {
  virtual int area() const;
};

int Shape::area() const { return 1; }

// CHECK: --- !Passed
// CHECK-NEXT: Pass: devirt
// CHECK-NEXT: Name: Guard
// CHECK-DAG: Kind: virtual call
// CHECK-DAG: StaticType: Shape
// CHECK-DAG: Target: 'Shape::area() const'
// CHECK-DAG: Site: '{{[0-9]+}}'
// CHECK-DAG: Heat: '{{[0-9]+}}'
// CHECK-DAG: FinalClass: Shape
// CHECK-DAG: FinalMethod: 'Shape::area() const'
int measure(const Shape &shape) { return shape.area(); }

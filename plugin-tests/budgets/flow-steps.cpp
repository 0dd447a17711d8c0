// Each load reads 32 cells that each hold 32 functions.
// RUN: %{test}

#include "Inputs/repeat.h"

using Getter = int (*)();
template <int N> int get() { return N; }
template <int N> Getter cell;
Getter volatile any_getter;
Getter *volatile any_cell;

int main() {
#define ADD_GETTER() any_getter = get<__COUNTER__>;
  TIMES_32(ADD_GETTER)
#define ADD_CELL() any_cell = &cell<__COUNTER__>, *any_cell = any_getter;
  TIMES_32(ADD_CELL)
#define LOAD() any_getter = *any_cell;
  TIMES_1024(LOAD)
  // CHECK: more than 100 steps of flow analysis for each instruction
  return any_getter() != 31;
}

// Runs a script of recursion, loops and array work. `[i]` is cell i of the script's memory.
#include "../support.h"
#include "parser.h"

static const char script[] = R"(
fn fibonacci(n) {
  if n < 2 { return n; }
  return fibonacci(n - 1) + fibonacci(n - 2);
}

fn primes(limit) {
  i = 0;
  while i < limit { [i] = 1; i = i + 1; }
  i = 2;
  while i < limit {
    if [i] {
      count = count + 1;
      j = i * i;
      while j < limit { [j] = 0; j = j + i; }
    }
    i = i + 1;
  }
  return count;
}

fn collatz(n) {
  while n > 1 {
    if n % 2 == 0 { n = n / 2; } else { n = 3 * n + 1; }
    steps = steps + 1;
  }
  return steps;
}

fn median(size, seed) {
  i = 1;
  [0] = 0;
  while i < size {
    seed = (seed * 1103 + 12345) % 65536;
    j = i;
    while [j - 1] > seed { [j] = [j - 1]; j = j - 1; }
    [j] = seed;
    i = i + 1;
  }
  return [size / 2];
}

fn main(round) {
  while n < 100 { n = n + 1; steps = steps + collatz(round + n); }
  return steps + fibonacci(17) + primes(3000) + median(150, round);
}
)";

int main(int argc, char **argv) {
  const Program program = parseProgram(script);
  std::vector<Value> memory(4096);
  Checksum checksum;
  for (int round = repetitions(argc, argv); round > 0; --round) {
    Value locals[Function::maxLocals] = {round};
    Frame frame{locals, memory};
    program.at("main").body->execute(frame);
    checksum.add(frame.result);
  }
  checksum.print();
}

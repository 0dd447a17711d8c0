// What the C++ drivers share: their size argument, repeatable input, and a checksum of output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

inline int repetitions(int argc, char **argv) {
  const int count = argc == 2 ? std::atoi(argv[1]) : 0;
  if (count <= 0) {
    std::fprintf(stderr, "usage: %s REPETITIONS\n", argv[0]);
    std::exit(2);
  }
  return count;
}

// Draw once in a statement: GCC and clang evaluate operands in different orders.
class Random {
public:
  unsigned below(unsigned limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return static_cast<unsigned>(state >> 33) % limit;
  }

  std::string number(unsigned limit) { return std::to_string(below(limit)); }

  template <class T, std::size_t N> const T &oneOf(const T (&choices)[N]) {
    return choices[below(N)];
  }

  const char *word() {
    static const char *const words[] = {"amber", "basalt", "cedar",   "delta",   "ember", "fjord",
                                        "grove", "harbor", "isthmus", "juniper", "kelp",  "lagoon"};
    return oneOf(words);
  }

  // Replaces each `#` with a number and each `$` with a word.
  std::string fill(std::string_view pattern) {
    std::string text;
    for (char c : pattern)
      text += c == '#' ? number(250) : c == '$' ? word() : std::string(1, c);
    return text;
  }

private:
  std::uint64_t state = 1;
};

class Checksum {
public:
  void add(std::uint64_t value) { state = (state ^ value) * 1099511628211u; }

  void add(std::string_view text) { add(std::hash<std::string_view>()(text)); }

  void print() const { std::printf("checksum %016llx\n", static_cast<unsigned long long>(state)); }

private:
  std::uint64_t state = 1;
};

// libstdc++ keeps each character test of a pattern in a std::function.
#include "../log_search.h"

#include <regex>

int main(int argc, char **argv) {
  searchLog<std::smatch>(repetitions(argc, argv),
                         [](const char *pattern) { return std::regex(pattern); });
}

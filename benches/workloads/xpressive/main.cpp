// A pattern that Xpressive compiles at run time is a chain of matchers with virtual methods.
#include "../log_search.h"

#include <boost/xpressive/xpressive_dynamic.hpp>

int main(int argc, char **argv) {
  using namespace boost::xpressive;
  searchLog<smatch>(repetitions(argc, argv),
                    [](const char *pattern) { return sregex::compile(pattern); });
}

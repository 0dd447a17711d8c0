// Pulls fields out of a server's log with a library that has the interface of <regex>.
#pragma once

#include "inputs.h"

template <class Match, class Compile> void searchLog(int passes, Compile compile) {
  std::vector<decltype(compile(""))> patterns;
  for (const char *pattern : logPatterns)
    patterns.push_back(compile(pattern));

  const std::vector<std::string> log = serverLog(200);
  Checksum checksum;
  Match match;
  while (passes-- > 0)
    for (const std::string &line : log)
      for (const auto &pattern : patterns)
        if (regex_search(line, match, pattern))
          for (const auto &group : match)
            checksum.add(group.length());
  checksum.print();
}

// Generated inputs that more than one driver reads.
#pragma once

#include "support.h"

#include <vector>

inline std::vector<std::string> serverLog(int lines) {
  static const char *const shapes[] = {
      "10.#.#.# - $ [2024-03-17 08:15:42] \"GET /$/$/#.html HTTP/1.1\" 200 #",
      "192.168.#.# - - [2024-03-18 19:02:07] \"POST /api/$?id=#&tag=$ HTTP/1.1\" 503 #",
      "2024-03-18 19:02:09 WARN mail to $.$@$.example deferred after #ms",
      "2024-03-19 00:00:01 INFO job $-# finished in #ms with status=$",
  };
  Random random;
  std::vector<std::string> log;
  while (lines-- > 0)
    log.push_back(random.fill(random.oneOf(shapes)));
  return log;
}

inline constexpr const char *logPatterns[] = {
    R"re(^(\d+\.\d+\.\d+\.\d+) \S+ (\S+) \[([^\]]+)\] "(GET|POST|PUT) ([^ ]+) [^"]*" (\d{3}))re",
    R"(([a-z.]+)@([a-z]+)\.(example|test))",
    R"((\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d))",
    R"((?:after|in) (\d+)ms)",
    R"([?& ](\w+)=(\w+))",
};

inline std::string serviceInventory(int services) {
  Random random;
  std::string toml = "title = \"inventory\"\n";
  while (services-- > 0)
    toml += random.fill(R"(
[[service]]
name = "$-#"
port = 8#
weight = #.5
enabled = true
tags = ["$", "$", "$"]
retry_after = [#, #, #, #]
deployed = 2024-03-17T08:15:42Z

[service.limits]
memory = #
cpu = #
owner = "$"
)");
  return toml;
}

// A server's logging: several loggers, patterns and levels, into sinks that stay in memory.
#include "../support.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/dist_sink.h>

#include <chrono>
#include <memory>

class ChecksumSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
  ChecksumSink(Checksum &checksum, const std::string &pattern) : checksum(checksum) {
    set_formatter(
        std::make_unique<spdlog::pattern_formatter>(pattern, spdlog::pattern_time_type::utc));
  }

protected:
  void sink_it_(const spdlog::details::log_msg &message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    checksum.add(std::string_view(line.data(), line.size()));
  }

  void flush_() override {}

private:
  Checksum &checksum;
};

int main(int argc, char **argv) {
  Checksum checksum;
  auto console = std::make_shared<ChecksumSink>(checksum, "[%H:%M:%S.%e] [%n] [%l] %v");
  auto file = std::make_shared<ChecksumSink>(checksum, "%Y-%m-%dT%T.%f %L %-8n %s:%# %v");
  auto alerts = std::make_shared<ChecksumSink>(checksum, "%b %d %T %n: %v");
  alerts->set_level(spdlog::level::warn);
  auto durable = std::make_shared<spdlog::sinks::dist_sink_st>();
  durable->add_sink(file);
  durable->add_sink(alerts);

  spdlog::logger http("http", {console, durable});
  spdlog::logger database("database", durable);
  database.flush_on(spdlog::level::err);

  Random random;
  spdlog::log_clock::time_point now(std::chrono::seconds(1'700'000'000));
  const spdlog::source_loc location("server.cpp", 42, "serve");
  for (int request = repetitions(argc, argv); request > 0; --request) {
    now += std::chrono::microseconds(random.below(5000));
    const char *page = random.word();
    http.log(now, location, spdlog::level::info, fmt::format("GET /{}/{}", page, request));
    database.log(now, location, spdlog::level::debug, "connection taken from the pool");
    if (random.below(4) == 0)
      database.log(now, location, spdlog::level::info, "cache miss");
    if (random.below(50) == 0)
      database.log(now, location, spdlog::level::err, "query timed out");
  }
  checksum.print();
}

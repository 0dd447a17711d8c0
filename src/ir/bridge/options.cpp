// Command-line options.
#include "bridge.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace {

struct RustOption : cl::opt<std::string> {
  using opt::opt;
  bool (*Set)(RustOption *, Text Name, Text Value);

  bool handleOccurrence(unsigned, StringRef, StringRef Value) override {
    return !Set(this, {ArgStr.data(), ArgStr.size()}, {Value.data(), Value.size()});
  }
};

} // namespace

extern "C" {

// Like every cl::opt, it lives as long as the process.
void devirt_register_option(Text Name, Text Help, Text ValueName, decltype(RustOption::Set) Set) {
  auto *Option = new RustOption(StringRef(Name), cl::desc(Help), cl::value_desc(ValueName),
                                ValueName.Size ? cl::ValueRequired : cl::ValueOptional);
  Option->Set = Set;
}

void devirt_option_error(RustOption *Option, Text Message) { Option->error(StringRef(Message)); }
}

// libFuzzer's entry points. `--target=NAME` chooses the target; libFuzzer passes over any flag with
// two dashes.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "targets.hpp"

namespace {

const leewave::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::vector<std::string> arguments(*argv, *argv + *argc);
  const auto has = [&](const std::string& flag) { return std::ranges::count(arguments, flag) > 0; };
  for (const leewave::fuzz::Target& target : leewave::fuzz::targets()) {
    if (has("--target=" + std::string{target.name})) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const auto& target : leewave::fuzz::targets()) std::cout << target.name << '\n';
    std::exit(has("--list") ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  if (has("--list")) {
    for (const auto& seed : chosen->seeds()) std::cout << seed.string() << '\n';
    std::exit(EXIT_SUCCESS);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

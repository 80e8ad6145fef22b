#include "bits/dispatch.hpp"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cstdlib>

#include "leewave/error.hpp"
#include "leewave/version.hpp"

namespace leewave {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string target_name(std::int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  if (target == HWY_SCALAR || target == HWY_EMU128) return "portable";
  return lower_case(hwy::TargetName(target));
}

std::int64_t target_named(std::string_view name, std::string_view setting) {
  std::string choices;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (target_name(target) == lower_case(name)) return target;
    choices += (choices.empty() ? "" : ", ") + target_name(target);
  }
  throw Error{std::string{setting} + " is '" + std::string{name} +
              "', which is not available here; give one of " + choices};
}

/// Leewave's own choice, which leaves that of any other user of Highway in the process alone.
struct Choice {
  Choice() {
    const char* forced = std::getenv("LEEWAVE_SIMD");
    use(forced != nullptr && *forced != '\0' ? target_named(forced, "LEEWAVE_SIMD")
                                             : hwy::SupportedAndGeneratedTargets().front());
  }

  void use(std::int64_t chosen) {
    hwy::ChosenTarget table;
    table.Update(chosen);
    target = chosen;
    index = table.GetIndex();
  }

  std::atomic<std::int64_t> target;
  std::atomic<std::size_t> index;
};

Choice& choice() {
  static Choice instance;
  return instance;
}

}  // namespace

std::size_t detail::dispatch_index() { return choice().index; }

std::string_view version() { return LEEWAVE_VERSION; }

std::string instruction_set() { return target_name(choice().target); }

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  std::ranges::transform(hwy::SupportedAndGeneratedTargets(), std::back_inserter(names),
                         target_name);
  return names;
}

void use_instruction_set(std::string_view name) {
  choice().use(target_named(name, "the instruction set"));
}

}  // namespace leewave

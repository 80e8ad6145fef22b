// The fuzz targets. Each takes any bytes at all, and throws if a promise to users is broken.
#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace leewave::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  /// Folders of the project whose files are seeds too, beside fuzz/seeds/NAME.
  std::vector<std::string_view> samples;

  /// Sorted.
  std::vector<std::filesystem::path> seeds() const;
};

std::span<const Target> targets();

void fuzz_file(std::string_view input);
void fuzz_index(std::string_view input);
void fuzz_moves(std::string_view input);
void fuzz_searches(std::string_view input);
void fuzz_levels(std::string_view input);

/// What it throws is no leewave::Error, so it never passes for the refusal of bad input.
inline void require(bool kept, std::string_view promise, std::string_view evidence = "") {
  if (kept) return;
  throw std::runtime_error{std::string{"broken: "}.append(promise).append("\n").append(evidence)};
}

}  // namespace leewave::fuzz

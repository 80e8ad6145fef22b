// The baseline for small levels: a tuned breadth-first search over (cell, key set).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace leewave::bench {

/// A text level with walls all around it, whose keys are among `a` to `f`.
struct PaddedLevel {
  explicit PaddedLevel(std::string_view text);

  int stride;
  std::string cells;
};

/// Keeps its memory from one level to the next.
class StateSearch {
 public:
  /// The fewest steps that pick up every key; -1 if none do.
  int cost(const PaddedLevel& level);

 private:
  std::vector<std::uint64_t> visited_;  // of each cell, a bit for each key set
  std::vector<std::uint32_t> states_;
};

}  // namespace leewave::bench

// Levels with recorded answers, from the folder that LEEWAVE_DATA names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/level.hpp"

namespace leewave::support {

struct KnownLevel {
  std::string name;
  Level level;
  /// Each is empty where no answer is recorded; `cost` also for an unsolvable level.
  std::optional<bool> solvable;
  std::optional<double> cost;
  std::optional<bool> softlock;
};

/// Those of a set, such as "rules" for levels/rules.jsonl. None if LEEWAVE_DATA is not set.
std::vector<KnownLevel> known_levels(std::string_view set);

}  // namespace leewave::support

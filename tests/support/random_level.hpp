// Small levels that mix every rule, the same for a seed on every platform.
#pragma once

#include <cstdint>
#include <string>

#include "leewave/level.hpp"

namespace leewave::support {

/// Upper limits. Each level draws its own size, and which of the rules it uses.
struct LevelMix {
  int rows = 7;
  int cols = 9;
  int agents = 3;
  int keys = 5;
  int doors = 5;
  int one_way_cells = 5;
  bool consumable = true;
  bool costs = true;
  bool eight_moves = true;
};

struct RandomLevel {
  /// Playable, though perhaps not solvable.
  Level level;
  Movement movement;
};

/// With several agents the level is smaller, so that exhaustive search stays quick.
RandomLevel random_level(std::uint32_t seed, const LevelMix& mix = {});

/// How many seeds a test tries. LEEWAVE_SEEDS multiplies the usual number, for a longer hunt.
std::uint32_t seeds(std::uint32_t usual);

/// The level's rows and rules, for the message of a failed test.
std::string to_string(const RandomLevel& drawn);

}  // namespace leewave::support

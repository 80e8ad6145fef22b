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
  /// How many in a hundred of the borders between cells may have a thin wall.
  int thin_walls = 0;
  /// Whole costs of every magnitude, from 1 to about 2^53, in place of the usual two.
  bool huge_costs = false;
  /// Starts, exits, keys and locks may lie on costs, arrows and portals, and those on each other.
  bool combines = false;
  /// How many sorts of mechanism a level may have: terrain that needs a key, links, switches, ice,
  /// conveyors, fragile floor and blocks.
  int mechanisms = 0;
};

struct RandomLevel {
  /// Playable, though perhaps not solvable.
  Level level;
  Movement movement;
};

/// With several agents the level is smaller, so that exhaustive search stays quick.
RandomLevel random_level(std::uint32_t seed, const LevelMix& mix = {});

/// Rooms of one cell, with something in most of them and in most doorways: keys that barely
/// suffice for the doors, among ledges, gates, switches, water and fragile floor.
RandomLevel random_room_maze(std::uint32_t seed);

/// A whole number from 1 to 2^52 and a little more, about as often of each magnitude.
double huge_cost(std::uint32_t choice);

/// How many seeds a test tries. LEEWAVE_SEEDS multiplies the usual number, for a longer hunt.
std::uint32_t seeds(std::uint32_t usual);

/// The level's rows and rules, for the message of a failed test.
std::string to_string(const RandomLevel& drawn);

}  // namespace leewave::support

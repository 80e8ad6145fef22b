// Solvable levels with many keys, as text. A seed gives the same level on every platform.
#pragma once

#include <cstdint>
#include <string>

#include "leewave/level.hpp"

namespace leewave::support {

struct VaultPlan {
  /// One more than a multiple of four.
  int side = 81;
  /// Up to 26, each with a lock.
  int keys = 26;
  /// One in the middle, or four that are walled off from each other.
  int agents = 1;
  /// How many walls to knock through.
  int loops = 0;
  /// Puts each key behind the lock that opened last, more often than not.
  bool chained = false;
};

/// Four mazes around a small hall, in the shape of Advent of Code 2019, day 18.
std::string vault(std::uint32_t seed, const VaultPlan& plan = {});

/// Rooms of 9 by 9 cells, joined by a spanning tree and some more doorways, with up to 26 locks.
std::string keyed_dungeon(std::uint32_t seed, int rooms_across = 8, int keys = 26);

/// A square with `wall_percent` of walls strewn over it, and up to 26 keys with a lock each.
std::string cluttered_puzzle(std::uint32_t seed, int side, int keys, int wall_percent);

/// A square with a tenth of walls, no locks, and any number of keys, which are written `*`.
std::string hall(std::uint32_t seed, int side, int keys, int agents = 1);
Legend hall_legend();

/// A corridor with that many locks, each of a name of its own and with its key in a niche just
/// before it. The best route costs six steps a lock, and one more.
Level lock_chain(int locks, bool consumable = false);

}  // namespace leewave::support

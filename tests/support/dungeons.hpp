// Solvable dungeons whose keys are used up. A seed gives the same one on every platform.
#pragma once

#include <cstdint>

#include "leewave/level.hpp"

namespace leewave::support {

struct DungeonPlan {
  int side = 64;
  /// A room's width with one of its walls. It divides `side`.
  int room = 8;
  int keys = 8;
  int doors = 8;
  /// Doorways beyond those of a spanning tree, for each hundred of those.
  int loop_percent = 15;
  /// Puts each key in the rooms that the previous door opened, as a careful designer does, and not
  /// anywhere that is open by then.
  bool key_behind_each_door = false;
  /// How many of the doorways without a lock are one-way. With any, it may be unsolvable.
  int ledges = 0;
};

/// Square rooms joined by a random spanning tree and some more doorways, with locks on random
/// doorways. The exit is in the last rooms that one order of opening the doors gets to.
Level dungeon(std::uint32_t seed, const DungeonPlan& plan = {});

}  // namespace leewave::support

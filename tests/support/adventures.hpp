// Dungeons with every sort of mechanism. A seed gives the same one on every platform.
#pragma once

#include <cstdint>

#include "leewave/level.hpp"

namespace leewave::support {

struct AdventurePlan {
  /// They lie side by side, each joined to the next by stairs.
  int floors = 5;
  /// The rooms of a floor.
  Shape rooms{4, 5};
  /// A room's width with one of its walls.
  int room = 10;
  int doors = 25;
  int spare_keys = 8;
  int ledges = 20;
  /// Gates of the one switch that toggles, half of them open at first.
  int crystal_gates = 6;
  /// Each opens a gate, for good.
  int levers = 6;
  /// Each lets the player over one sort of terrain.
  int items = 3;
  /// In half of them a block in a channel opens the way on. In the others, one or two blocks that
  /// may be pushed all over the room open a closet.
  int block_rooms = 8;
  /// Rooms with a sheet of ice, and loops with fragile floor in their doorway.
  int ice_rooms = 0;
  int fragile_doorways = 0;
  /// How many of the rooms with a channel have none, so that a block can be pushed anywhere.
  int loose_blocks = 0;
  /// Puts a switch on both sides of each of its gates, and lets a ledge lead only to where the
  /// player has been. Without that, nearly every dungeon can be lost.
  bool is_careful = true;
};

/// Rooms joined by a spanning tree, in which all that opens a doorway lies before it, and by ledges
/// and other loops. Most can be won. Whether the keys always suffice is left to chance.
Level adventure(std::uint32_t seed, const AdventurePlan& plan = {});

}  // namespace leewave::support

#pragma once

#include "leewave/level.hpp"

namespace leewave::detail {

/// The part of a meaning that may dictate the next step; Kind::floor if it has none.
inline Kind kind_that_dictates(const Meaning& is) {
  if (is.is_forced) return Kind::link;
  if (is.is_ice) return Kind::ice;
  return is.conveyor == Direction::none ? Kind::floor : Kind::conveyor;
}

/// A Grid cannot tell a closed lock from a wall, so it would let a diagonal slip past this one.
std::optional<Cell> lock_squeezed_past(const Level& level, Movement movement);

/// The level's walls, thin walls and portals, with four moves and with the sorted cells `left_out`
/// closed.
Grid plain_ground(const Level& level, std::span<const Cell> left_out);

}  // namespace leewave::detail

#pragma once

#include "leewave/level.hpp"

namespace leewave::detail {

/// A Grid cannot tell a closed lock from a wall, so it would let a diagonal slip past this one.
std::optional<Cell> lock_squeezed_past(const Level& level, Movement movement);

/// The level's walls, thin walls and portals, with four moves and with the sorted cells `left_out`
/// closed.
Grid plain_ground(const Level& level, std::span<const Cell> left_out);

}  // namespace leewave::detail

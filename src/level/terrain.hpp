// The parts of Level::grid that a grid of only some of a level's cells needs too.
#pragma once

#include "leewave/level.hpp"

namespace leewave::detail {

/// `grid` must have the level's shape.
void add_thin_walls_and_portals(const Level& level, Grid& grid);

}  // namespace leewave::detail

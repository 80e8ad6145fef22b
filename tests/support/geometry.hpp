// How near an agent comes to the walls of a GridModel, by plain geometry.
#pragma once

#include "support/grid_oracle.hpp"

namespace leewave::support {

/// The least distance from the line between two cells' centres to a wall, a thin wall or the edge
/// of the grid, if that is below `most`.
double gap_to_walls(const GridModel& model, Cell from, Cell to, double most = 1);

/// True if the agent overlaps none of those, anywhere on the line between two positions.
bool can_slide(const GridModel& model, Agent agent, Cell from, Cell to);

}  // namespace leewave::support

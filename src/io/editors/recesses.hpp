// Stairs and levers are often drawn in a wall.
#pragma once

#include "io/editors/terrain.hpp"

namespace leewave::io {

/// Opens the wall for each end of a link, and each switch, that lies wholly in one. That may not
/// make a way through the wall: it stays shut towards empty ground at the edge of a floor, and an
/// Error is thrown if it has rooms on two sides.
void cut_recesses(MapLayout& layout, PaintedTerrain& terrain);

}  // namespace leewave::io

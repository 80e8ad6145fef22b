// Gathering what nothing explains, by the legend keys that would.
#pragma once

#include <vector>

#include "io/editors/editor_legend.hpp"
#include "io/editors/items.hpp"

namespace leewave::io {

/// Those that the level has as walls, with the open cells that they would close.
std::vector<Unexplained> find_guessed_walls(MapLayout& layout, const EditorLegend& legend,
                                            const PaintedTerrain& terrain);

/// Those that the level has as floor. The ground is left out, and so is what the start stands on,
/// which cannot be solid.
std::vector<Unexplained> find_guessed_floors(MapLayout& layout, const EditorLegend& legend,
                                             const PaintedTerrain& terrain,
                                             const PlacedItems& items);

/// Both kinds, without footprints, for a map that cannot be made a level.
std::vector<Unexplained> list_unexplained(const MapLayout& layout, const EditorLegend& legend);

}  // namespace leewave::io

// Placing an editor's starts, keys, doors, links, switches and other items, none of which may erase
// anything.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/sightlines.hpp"
#include "io/editors/terrain.hpp"

namespace leewave::io {

struct PlacedItems {
  std::vector<Object> objects;
  /// For each item that has one cell, and lies off its centre.
  std::vector<Sightline> sightlines;
  /// One of the starts.
  std::optional<Cell> start;
  /// The cell of each object that a link leads to.
  std::map<const Role*, Cell> arrivals;
  /// How many objects and tiles are doors for each name.
  std::map<std::string, std::int64_t> doors;
  /// For Map::ignored: the tiles that were left out, because they lie on walls.
  std::vector<std::string> left_out;
};

/// Walls stand, so a large item keeps only its open cells. Throws Error, naming both, for an object
/// with no open cell, unless it is a key or a start. `consumable` is sorted.
PlacedItems place_items(MapLayout& layout, const PaintedTerrain& terrain,
                        std::span<const std::string> consumable);

}  // namespace leewave::io

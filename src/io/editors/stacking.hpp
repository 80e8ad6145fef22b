// From items that may lie on each other, and on any ground, to the objects of a level.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "io/editors/terrain.hpp"

namespace leewave::io {

/// The most items on a map, and the most objects that they make.
inline constexpr std::size_t kMaxItems = 1'000'000;
void require_few_items(std::size_t items);

struct PlacedItem {
  const Role* role;
  std::vector<CellRun> cells;
};

/// An object replaces what is under it, so each is given all the meanings of its cells: a key lies
/// in its lake, and a block on its plate. `arrivals` has the cell of each link's destination, and
/// `consumable` is sorted. Throws Error, naming both, for items that cannot share a cell.
std::vector<Object> stack_items(std::span<const PlacedItem> items,
                                const std::map<const Role*, Cell>& arrivals,
                                const PaintedTerrain& terrain,
                                std::span<const std::string> consumable);

}  // namespace leewave::io

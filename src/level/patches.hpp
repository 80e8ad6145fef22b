// The first step from cells to zones.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "level/zones.hpp"

namespace leewave::detail {

/// A patch is a connected region of plain cells, or one cell that has a rule of its own: a key, a
/// lock, an exit or an arrow. Patch 0 is every wall; the regions follow, then the single cells.
struct Patches {
  /// Of each cell.
  std::vector<std::int32_t> labels;
  std::int32_t first_single = 0;
  /// In reading order.
  std::vector<Cell> singles;
  /// Every step from one patch to another, by the patch that it leaves. In these links, `zone` and
  /// `sides` are patches, and `two_way` is not set.
  std::vector<std::pair<std::int32_t, ZoneLink>> steps;

  std::size_t size() const { return first_single + singles.size(); }
};

Patches find_patches(const Level& level, Movement movement);

}  // namespace leewave::detail

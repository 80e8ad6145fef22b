#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "search/tile_search.hpp"

namespace leewave::detail {

/// The reached cells that lie nearest to any of `goals` in a straight line, in reading order.
template <class Label>
std::vector<Cell> closest_reached(const TileSearch<Label>& search, std::span<const Cell> goals) {
  const auto squared = [](Cell gap) {
    return (std::int64_t{gap.row} * gap.row) + (std::int64_t{gap.col} * gap.col);
  };
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::vector<Cell> closest;
  LabelReader labels{search};
  const auto look_at = [&](const Box& tile, Cell goal) {
    for (int i = 0; i < kTileCells; ++i) {
      const Cell cell = tile.first + Cell{i / kTileSide, i % kTileSide};
      const std::int64_t apart = squared(cell - goal);
      if (apart > least || labels(cell) == search.metric().unreached) continue;
      if (apart < least) closest.clear();
      least = apart;
      closest.push_back(cell);
    }
  };

  std::vector<std::pair<std::int64_t, Box>> tiles;
  for (const Cell goal : goals) {
    tiles.clear();
    for (const auto& tile : search.tiles().entries()) {
      const Cell origin = origin_of(tile->position);
      const Box box{origin, origin + Cell{kTileSide - 1, kTileSide - 1}};
      const std::int64_t apart = squared(box.gap({goal, goal}));
      if (tile->written && apart <= least) tiles.emplace_back(apart, box);
    }
    std::ranges::sort(tiles, {}, &std::pair<std::int64_t, Box>::first);
    for (const auto& [apart, box] : tiles) {
      if (apart <= least) look_at(box, goal);
    }
  }
  std::ranges::sort(closest);
  return closest;
}

}  // namespace leewave::detail

// The engine's search for the reachable cells that lie nearest to its goals in a straight line.
//
// It heads for the goals, and now and then takes the nearest cell that it has reached. That is the
// answer if every open cell that lies nearer still is cut off, which is soon seen where they are
// few, or are none.
#include <algorithm>
#include <utility>

#include "search/engine.hpp"
#include "search/paths/goal_tree.hpp"

namespace leewave::detail {
namespace {

constexpr std::int64_t kBeyondAnyGap = 2 * kMaxSide * kMaxSide;

/// Cells at one squared distance from the goals.
struct Ring {
  std::int64_t gap = kBeyondAnyGap;
  std::vector<Cell> cells;
};

Box cells_of(const Box& tiles) {
  return {origin_of(tiles.first), origin_of(tiles.last + Cell{1, 1}) - Cell{1, 1}};
}

/// Calls `act(cell, gap)` for each cell of `tile` that `is_wanted` and lies within `most`, which
/// `act` may lower.
template <class IsWanted, class Act>
void for_each_near(const GoalTree& goals, Cell tile, const std::int64_t& most, IsWanted is_wanted,
                   Act act) {
  for (int block = 0; block < kSlotLanes; ++block) {
    const Cell first = origin_of(tile) + Cell{block / kBlocksPerSide * kBlockSide,
                                              block % kBlocksPerSide * kBlockSide};
    if (goals.gap({first, first + Cell{kBlockSide - 1, kBlockSide - 1}}, most) > most) continue;
    for (int i = 0; i < kBlockSide * kBlockSide; ++i) {
      const Cell cell = first + Cell{i / kBlockSide, i % kBlockSide};
      if (!is_wanted(cell)) continue;
      if (const std::int64_t gap = goals.gap({cell, cell}, most); gap <= most) act(cell, gap);
    }
  }
}

/// The nearest cells that a search has reached. Some of them lie within `most`.
template <class Label>
Ring nearest_reached(const TileSearch<Label>& search, const GoalTree& goals, std::int64_t most) {
  std::vector<std::pair<std::int64_t, Cell>> tiles;
  for (const auto& tile : search.tiles().entries()) {
    if (!tile->written) continue;
    const std::int64_t gap = goals.gap(cells_of({tile->position, tile->position}), most);
    if (gap <= most) tiles.emplace_back(gap, tile->position);
  }
  std::ranges::sort(tiles);
  Ring ring{most};
  for (const auto& [tile_gap, position] : tiles) {
    if (tile_gap > ring.gap) break;
    const auto is_reached = [&, tile = search.tiles().find(position)](Cell cell) {
      return search.label_in(tile, within_tile(cell)) != search.metric().unreached;
    };
    for_each_near(goals, position, ring.gap, is_reached, [&](Cell cell, std::int64_t gap) {
      if (std::exchange(ring.gap, gap) > gap) ring.cells.clear();
      ring.cells.push_back(cell);
    });
  }
  return ring;
}

/// Adds those of `tiles` that come within `gap` of a goal. False once there are more than `most`.
bool list_near_tiles(const GoalTree& goals, const Box& tiles, std::int64_t gap, std::size_t most,
                     std::vector<Cell>& near) {
  if (goals.gap(cells_of(tiles), gap) > gap) return true;
  const Cell extent = tiles.last - tiles.first;
  if (extent == Cell{}) {
    near.push_back(tiles.first);
    return near.size() <= most;
  }
  const auto axis = extent.row > extent.col ? &Cell::row : &Cell::col;
  Box before = tiles;
  Box after = tiles;
  before.last.*axis = tiles.first.*axis + (extent.*axis / 2);
  after.first.*axis = before.last.*axis + 1;
  return list_near_tiles(goals, before, gap, most, near) &&
         list_near_tiles(goals, after, gap, most, near);
}

}  // namespace

/// Known regions can end it sooner, but only with the very cells that it would come to without.
template <class Label>
std::vector<Cell> Engine::approach(TileSearch<Label>& search, std::span<const Cell> starts,
                                   std::span<const Cell> goals) {
  const GoalTree tree{goals};
  const Shape tiles = terrain_->open.tiles();
  search.aim(goals);
  for (const Cell start : starts) search.offer(start, 0);
  Ring ring;
  for (std::size_t budget = 8;; budget *= 4) {
    const bool has_ended = search.run(budget);
    last_closest_visits_ = search.visits();
    if (has_ended) wasted_visits_ += search.visits();
    ring = nearest_reached(search, tree, ring.gap);
    // Listing a tile's cells takes far longer than a visit does.
    const std::size_t most = 4 + (budget / 16);
    std::vector<Cell> near;
    if (!list_near_tiles(tree, {{}, {tiles.rows - 1, tiles.cols - 1}}, ring.gap, most, near)) {
      if (has_ended) return std::move(ring.cells);
      continue;
    }
    std::vector<Cell> as_near;
    std::vector<Cell> nearer;
    for (const Cell tile : near) {
      for_each_near(
          tree, tile, ring.gap, [&](Cell cell) { return terrain_->open.test(cell); },
          [&](Cell cell, std::int64_t gap) {
            (gap < ring.gap ? nearer : as_near).push_back(cell);
          });
    }
    if (has_ended || nearer.empty() || goals_are_boxed_in(starts, nearer, budget)) return as_near;
  }
}

std::vector<Cell> Engine::closest_cells(std::span<const Cell> starts, std::span<const Cell> goals) {
  std::vector<Cell> cells;
  search({}, {}, [&](auto& search) { cells = approach(search, starts, goals); }, [](auto&) {});
  std::ranges::sort(cells);
  return cells;
}

}  // namespace leewave::detail

// A level as a Grid.
#include <algorithm>
#include <limits>

#include "leewave/level.hpp"

namespace leewave {
namespace {

constexpr bool blocks_terrain(Kind kind, Locks locks) {
  return kind == Kind::wall || (kind == Kind::lock && locks == Locks::closed);
}

void refuse_squeezing_past(const Level& level, Cell lock) {
  const auto is_open = [&](Cell cell) { return !blocks_terrain(level.kind(cell), Locks::closed); };
  for (const Cell corner : {Cell{-1, -1}, Cell{-1, 1}, Cell{1, -1}, Cell{1, 1}}) {
    const Cell across = lock + corner;
    if (level.shape().contains(across) && !is_open(across) && is_open({lock.row, across.col}) &&
        is_open({across.row, lock.col})) {
      throw Error{"with corners set to squeeze, a path could slip past the lock at " +
                  to_string(lock) + "; choose another corner rule, or solve the level"};
    }
  }
}

template <class Cost>
void copy_level_costs(const Level& level, Grid& grid) {
  const Shape shape = level.shape();
  std::vector<Cost> costs(shape.size());
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      costs[shape.index({row, col})] = static_cast<Cost>(level.cost({row, col}));
    }
  }
  grid.set_costs(std::span<const Cost>{costs});
}

}  // namespace

Grid Level::grid(Movement movement, Locks locks) const {
  if (movement.corners == Corners::squeeze && locks == Locks::closed) {
    for (const Door& door : doors_) {
      for (const Cell cell : door.cells) refuse_squeezing_past(*this, cell);
    }
  }
  const auto fill = [&](std::int32_t row, std::span<std::uint8_t> open) {
    std::ranges::transform(kinds().subspan(shape_.index({row, 0}), shape_.cols), open.begin(),
                           [locks](Kind kind) { return blocks_terrain(kind, locks) ? 0 : 1; });
  };
  Grid terrain = Grid::from_rows(shape_, fill, movement);
  if (has_costs_ && has_integer_costs_) copy_level_costs<std::int32_t>(*this, terrain);
  if (has_costs_ && !has_integer_costs_) copy_level_costs<double>(*this, terrain);
  for (const auto& [cell, arrow] : one_way_cells_) terrain.set_one_way(cell, arrow);
  for (const Portal& portal : portals_) {
    if (portal.cells.size() > 1) terrain.add_portal(portal.cells);
  }
  return terrain;
}

}  // namespace leewave

#include "search/paths/margin_exits.hpp"

#include <algorithm>

#include "leewave/searcher.hpp"
#include "search/methods/units.hpp"

namespace leewave::detail {
namespace {

/// A part of the grid, with its margin open.
Grid cut_out(const Terrain& terrain, Cell origin, Shape shape) {
  const auto is_free = [&](Cell cell) {
    return terrain.open.test(origin + cell) || terrain.margin_cells.test(origin + cell);
  };
  Grid part = Grid::from_predicate(shape.rows, shape.cols, is_free, terrain.movement);
  if (terrain.costs.is_all_ones() && terrain.barred.empty()) return part;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Cell cell = shape.cell(i);
    if (is_free(cell)) part.set_cost(cell, terrain.costs.at(origin + cell));
    part.set_one_way(cell, terrain.arrow(origin + cell));
    for (const Direction side : {Direction::down, Direction::right}) {
      if (terrain.thin_walls.has(origin + cell, side)) part.set_thin_wall(cell, side);
    }
  }
  return part;
}

}  // namespace

MarginExits::MarginExits(const Terrain& terrain, Cell start) : start_{start} {
  if (terrain.texture.open_cells == 0) return;
  for (std::int32_t reach = 8;; reach *= 2) {
    const Box box{{std::max(start.row - reach, 0), std::max(start.col - reach, 0)},
                  {std::min(start.row + reach, terrain.shape.rows - 1),
                   std::min(start.col + reach, terrain.shape.cols - 1)}};
    if (find_within(terrain, box)) return;
  }
}

bool MarginExits::find_within(const Terrain& terrain, const Box& box) {
  origin_ = box.first;
  const Shape shape{box.last.row - origin_.row + 1, box.last.col - origin_.col + 1};
  surroundings_ = cut_out(terrain, origin_, shape);
  const Cell source = start_ - origin_;
  std::vector<double> distances(shape.size());
  field(*surroundings_, {&source, 1}, distances);

  const auto is_on_rim = [&](Cell cell) {
    return std::ranges::any_of(
        std::array<Cell, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}, [&](Cell step) {
          return !shape.contains(cell + step) && terrain.shape.contains(origin_ + cell + step);
        });
  };
  double to_exit = kNoPath;
  double to_rim = kNoPath;
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (distances[i] >= std::min(to_exit, to_rim)) continue;
    if (terrain.open.test(origin_ + shape.cell(i))) {
      to_exit = distances[i];
    } else if (is_on_rim(shape.cell(i))) {
      to_rim = distances[i];
    }
  }
  if (to_rim < to_exit) return false;
  if (to_exit == kNoPath) return true;
  to_exit += rounding_in(to_exit, surroundings_->terrain().has_whole_steps());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const Cell cell = origin_ + shape.cell(i);
    if (distances[i] <= to_exit && terrain.open.test(cell)) cells_.push_back(cell);
  }
  return true;
}

Path MarginExits::path_to(Cell exit, bool fewest_turns) const {
  Path path = shortest_path(*surroundings_, start_ - origin_, exit - origin_,
                            {.fewest_turns = fewest_turns});
  for (Cell& cell : path.cells) cell = cell + origin_;
  return path;
}

}  // namespace leewave::detail

#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "grid/marks.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Each is kept as the top or the left side of a cell, which may lie just past the grid.
class ThinWalls {
 public:
  ThinWalls() = default;
  explicit ThinWalls(Shape shape) : marks_{{shape.rows + 1, shape.cols + 1}, 2} {}

  bool empty() const { return marks_.empty(); }
  std::size_t memory() const { return marks_.memory(); }

  bool has(Cell cell, Direction side) const {
    return marks_.test(kind_of(side), owner(cell, side));
  }
  void set(Cell cell, Direction side, bool wall) {
    marks_.set(kind_of(side), owner(cell, side), wall);
  }

  /// True if a step within the grid crosses one, or passes a corner that one touches.
  bool stop(Cell from, Direction direction) const {
    if (empty()) return false;
    if (!is_diagonal(direction)) return has(from, direction);
    const Cell step = offset(direction);
    const Direction vertical = direction_of({step.row, 0});
    const Direction horizontal = direction_of({0, step.col});
    return has(from, vertical) || has(from, horizontal) || has(from + step, opposite(vertical)) ||
           has(from + step, opposite(horizontal));
  }

  /// As Grid::thin_walls.
  std::vector<ThinWall> list() const {
    std::vector<ThinWall> walls;
    walls.reserve(marks_.count());
    marks_.for_each([&](int kind, Cell cell) {
      const Direction side = kind == 0 ? Direction::up : Direction::left;
      const Cell before = cell + offset(side);
      const bool is_on_edge = before.row < 0 || before.col < 0;
      walls.push_back(is_on_edge ? ThinWall{cell, side} : ThinWall{before, opposite(side)});
    });
    std::ranges::sort(walls, {}, [](ThinWall wall) { return std::pair{wall.cell, wall.side}; });
    return walls;
  }

  friend bool operator==(const ThinWalls&, const ThinWalls&) = default;

 private:
  static constexpr int kind_of(Direction side) { return side < Direction::left ? 0 : 1; }
  static constexpr Cell owner(Cell cell, Direction side) {
    return side == Direction::down || side == Direction::right ? cell + offset(side) : cell;
  }

  Marks marks_;
};

}  // namespace leewave::detail

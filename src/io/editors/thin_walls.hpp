// From barred steps to a level's thin walls.
#pragma once

#include <span>
#include <vector>

#include "leewave/io/guesses.hpp"
#include "leewave/level.hpp"

namespace leewave::io {

class ThinWalls {
 public:
  explicit ThinWalls(Shape shape) : shape_{shape} {}

  void add(Cell cell, Sides sides);
  /// Both ends of each lie in the grid. A diagonal is barred by a thin wall at its corner.
  void bar(std::span<const CellPair> steps);
  /// For a straight step.
  bool bars(CellPair step) const;

  /// As Level::from_indices, with the thin walls.
  Level make_level(MeaningIndices cells, std::span<const Meaning> table, LevelOptions options) &&;

 private:
  template <class IsWall>
  void bar_diagonal(CellPair step, IsWall is_wall);

  Shape shape_;
  /// For each cell; empty without any.
  std::vector<Sides> sides_;
  std::vector<CellPair> diagonals_;
};

}  // namespace leewave::io

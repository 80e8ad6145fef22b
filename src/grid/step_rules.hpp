// Which steps are legal, for grids and levels alike. The kernels apply the same rules to whole
// tiles at once.
#pragma once

#include "leewave/movement.hpp"

namespace leewave::detail {

/// A cell's colour on a chessboard, 0 or 1. Every straight step changes it.
constexpr int colour_of(Cell cell) { return (cell.row + cell.col) & 1; }

/// True if `step`, or either part of a diagonal one, goes against `arrow`, which may be `none`.
constexpr bool goes_against(Direction step, Direction arrow) {
  const Cell a = offset(step);
  const Cell b = offset(arrow);
  return (a.row * b.row) + (a.col * b.col) < 0;
}

/// True if a diagonal step may pass between two cells, of which `walls` are walls.
constexpr bool may_pass_corner(Corners corners, int walls) {
  return walls <= static_cast<int>(corners);
}

}  // namespace leewave::detail

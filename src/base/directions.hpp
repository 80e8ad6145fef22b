// The steps of each movement. A search takes them from here, and assumes no count or order.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "leewave/movement.hpp"

namespace leewave::detail {

inline constexpr std::array kAllDirections{
    Direction::up,      Direction::down,       Direction::left,     Direction::right,
    Direction::up_left, Direction::down_right, Direction::up_right, Direction::down_left};

/// The steps to a cell's neighbours, the straight ones first. Each has its `offset` and its
/// `opposite`.
constexpr std::span<const Direction> steps_of(Moves moves) {
  return std::span{kAllDirections}.first(static_cast<std::size_t>(moves));
}

constexpr bool is_step_of(Moves moves, Direction direction) {
  return static_cast<std::size_t>(direction) < steps_of(moves).size();
}

constexpr double length_of(Direction step, Movement movement) {
  return is_diagonal(step) ? movement.diagonal_length() : 1;
}

/// The steps that it takes to get this far on an empty grid.
constexpr std::int32_t fewest_steps(Cell apart, Moves moves) {
  const std::int32_t rows = std::max(apart.row, -apart.row);
  const std::int32_t cols = std::max(apart.col, -apart.col);
  return moves == Moves::four ? rows + cols : std::max(rows, cols);
}

/// The two cells that a diagonal step passes between.
constexpr std::array<Cell, 2> cells_beside(Cell from, Direction step) {
  const Cell to = from + offset(step);
  return {{{from.row, to.col}, {to.row, from.col}}};
}

/// The corner rule, for a bit, a byte or a word of cells at a time: whether a diagonal may pass
/// between `a` and `b`, which are set where they are open.
template <class Bits>
constexpr Bits may_pass_between(Corners corners, Bits a, Bits b, Bits all) {
  if (corners == Corners::squeeze) return all;
  return static_cast<Bits>(corners == Corners::cut ? a | b : a & b);
}

/// True if `step`, or either part of a diagonal one, goes against `arrow`, which may be `none`.
constexpr bool goes_against(Direction step, Direction arrow) {
  const Cell a = offset(step);
  const Cell b = offset(arrow);
  return (a.row * b.row) + (a.col * b.col) < 0;
}

/// A cell's colour on a chessboard, 0 or 1. Every straight step changes it.
constexpr int colour_of(Cell cell) { return (cell.row + cell.col) & 1; }

}  // namespace leewave::detail

// What the scheduler and the tile kernels share.
//
// A label is the cost of the best way to a cell that is known so far. A visit to a tile takes the
// offers that have reached it, corrects the tile's labels, and makes offers to the edges of the
// tiles beside it. Labels only ever fall, so any order of visits ends with the exact distances.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "grid/terrain.hpp"

namespace leewave::detail {

/// A tile's sides, numbered as the straight directions are.
inline constexpr int kTop = 0;
inline constexpr int kBottom = 1;
inline constexpr int kLeft = 2;
inline constexpr int kRight = 3;
inline constexpr int kSides = 4;

/// The cell at `index` along a side, counted from the left or the top.
constexpr Cell cell_on_side(int side, int index) {
  const int across = (side & 1) * (kTileSide - 1);
  return side < kLeft ? Cell{across, index} : Cell{index, across};
}

/// An offer to any cell of a tile: a source, or the far end of a link.
template <class Label>
struct Seed {
  Cell local() const { return {row, col}; }

  // Not a Cell, so that an array of these costs nothing to declare.
  std::int32_t row;
  std::int32_t col;
  Label label;
};

/// A search's state for one tile.
template <class Label>
struct Tile {
  Label* edge(int side) { return &edges[static_cast<std::size_t>(side) * kTileSide]; }
  const Label* edge(int side) const { return &edges[static_cast<std::size_t>(side) * kTileSide]; }

  /// The least label or offer of each cell on each side, and a spare that kernels may read.
  alignas(64) std::array<Label, (kSides * kTileSide) + 1> edges;
  /// For each side, a bit for each offer that no visit has taken yet.
  std::array<std::uint32_t, kSides> fresh;
  std::vector<Seed<Label>> seeds;

  /// Its row and column among the tiles.
  Cell position;
  const std::uint32_t* open;
  /// Null at the edge of the grid.
  std::array<Tile*, kSides> beside;

  /// Every cell's label, once `written`. The wave kernel keeps them row by row, and none at all if
  /// this is null. The sweep kernel keeps them in block order, within margins.
  Label* labels;
  bool written;
};

/// Labels that the sweep kernel may read on both sides of a tile's own.
inline constexpr int kLabelMargin = 16;

/// A place from which links may lead to the goals sooner than walking does.
template <class Label>
struct Shortcut {
  Box entrance;
  /// No way from there that begins with one of its links costs less.
  Label rest = 0;
  /// Where it leads, if it is a single link.
  Cell exit;
  std::int32_t rest_in_steps = 0;
};

/// A lower bound on the cost from a cell to the nearest goal, which makes the search A*.
template <class Label>
struct Estimate {
  /// Around the goals. Empty if the search is not guided, and the estimate is zero.
  Box goals;
  /// The least cost of a straight step, and what a step adds by gaining the other axis as well.
  Label straight = 0;
  Label extra = 0;
  std::span<const Shortcut<Label>> shortcuts{};

  Label over(Cell gap) const {
    return (straight * std::max(gap.row, gap.col)) + (extra * std::min(gap.row, gap.col));
  }
  Label on_foot(Cell cell) const { return over(goals.gap({cell, cell})); }
  Label by(const Shortcut<Label>& shortcut, Cell cell) const {
    return over(shortcut.entrance.gap({cell, cell})) + shortcut.rest;
  }
  Label from(Cell cell) const {
    Label least = goals.empty() ? 0 : on_foot(cell);
    for (const Shortcut<Label>& shortcut : shortcuts) least = std::min(least, by(shortcut, cell));
    return least;
  }
};

/// What is searched, and in what units.
template <class Label>
struct Metric {
  const Terrain* terrain = nullptr;
  /// The search runs against the direction of travel, and so measures the way to its sources.
  bool reverse = false;
  /// The lengths of a straight and a diagonal step.
  Label straight = 1;
  Label diagonal = 1;
  /// The label of a cell that is not reached.
  Label unreached = 0;
  /// Every distance is whole, so that nothing is rounded below kExactLimit.
  bool is_whole = false;

  /// True if the search may go from `from` to its neighbour in `direction`.
  bool allows(Cell from, Direction direction) const {
    return reverse ? terrain->can_step(from + offset(direction), opposite(direction))
                   : terrain->can_step(from, direction);
  }

  /// What the search adds to a label in going from `from` to `to`, by a step or by a link.
  Label cost(Cell from, Cell to, Direction direction) const {
    return cell_cost(from, to) * (is_diagonal(direction) ? diagonal : straight);
  }
  Label cost(Cell from, Cell to, double link_length) const {
    return cell_cost(from, to) * static_cast<Label>(link_length * straight);
  }
  Label cell_cost(Cell from, Cell to) const {
    return static_cast<Label>(terrain->costs.at(reverse ? from : to));
  }
};

/// After a visit, the least label plus estimate among the new offers to each neighbour, and among
/// the offers on the tile's own edges that the visit left for later. `unreached` means none.
template <class Label>
struct Wakes {
  std::array<Label, kSides> beside;
  Label own;
};

}  // namespace leewave::detail

// What a Grid stores, as the searches read it.
#pragma once

#include <array>
#include <cstdint>

#include "grid/bit_plane.hpp"
#include "grid/cost_plane.hpp"
#include "grid/portals.hpp"
#include "grid/step_rules.hpp"
#include "grid/stops.hpp"

namespace leewave::detail {

/// How the open cells are spread over the tiles, which tells what kind of search suits them.
struct Texture {
  std::int64_t open_cells = 0;
  /// Summed over the tiles that have open cells: the separate pieces that those form, less the
  /// islands of wall inside them, and at least one. A wave visits a tile once for each piece.
  std::int64_t pieces = 0;
  /// The places where a wall's corner juts into open space.
  std::int64_t corners = 0;

  void add(const Texture& other, int sign = 1) {
    open_cells += sign * other.open_cells;
    pieces += sign * other.pieces;
    corners += sign * other.corners;
  }
};

/// Grid keeps these consistent; everything else only reads them.
struct Terrain {
  Shape shape;
  Movement movement;
  BitPlane open;
  Texture texture;
  /// Empty unless the movement is the default one with eight moves.
  Stops stops;
  CostPlane costs;
  /// The one-way cells that point in each straight direction; all empty until there is one.
  std::array<BitPlane, 4> arrows;
  Portals portals;
  /// Changes whenever cells may have been joined or parted.
  std::uint64_t revision = 0;

  bool has_arrows() const { return !arrows[0].empty(); }
  /// False outside the grid.
  bool is_open(Cell cell) const { return shape.contains(cell) && open.test(cell); }
  /// True if a way may cost something else, or be closed, when it is walked backwards.
  bool is_directed() const { return has_arrows() || !costs.empty(); }
  /// False with four moves, and where walls are known to leave no room for a diagonal step.
  bool has_diagonals() const {
    return movement.moves == Moves::eight && (stops.empty() || stops.has_diagonals());
  }
  /// The number of directions in which a step may be possible.
  int directions() const { return has_diagonals() ? 8 : 4; }
  /// True if every step is straight, costs 1 and can be undone. There may be portals.
  bool has_unit_steps() const { return !has_diagonals() && !is_directed(); }

  /// True if walls part the typical tile into several pieces, as in a maze.
  bool is_cut_up() const {
    return texture.pieces > 2 * static_cast<std::int64_t>(open.tiles().size());
  }

  /// True if those pieces are so small that a queue passes their cells in less time than a visit
  /// takes.
  bool is_all_corridors() const {
    constexpr std::int64_t kCellsPerPiece = 45;
    return is_cut_up() && open.tiles().size() > 1 &&
           texture.pieces * kCellsPerPiece > texture.open_cells;
  }

  Direction arrow(Cell cell) const {
    for (std::size_t i = 0; has_arrows() && i < arrows.size(); ++i) {
      if (arrows[i].test(cell)) return static_cast<Direction>(i);
    }
    return Direction::none;
  }

  /// True if the step is legal. `from` may lie outside the grid.
  bool can_step(Cell from, Direction direction) const {
    const Cell to = from + offset(direction);
    if (!is_open(from) || !is_open(to)) return false;
    if (is_diagonal(direction)) {
      const int walls = (open.test({from.row, to.col}) ? 0 : 1) +  //
                        (open.test({to.row, from.col}) ? 0 : 1);
      if (!may_pass_corner(movement.corners, walls)) return false;
    }
    return !has_arrows() ||
           (!goes_against(direction, arrow(from)) && !goes_against(direction, arrow(to)));
  }
};

}  // namespace leewave::detail

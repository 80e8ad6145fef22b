// What a Grid stores, as the searches read it.
#pragma once

#include <cstdint>

#include "base/directions.hpp"
#include "bits/bit_plane.hpp"
#include "bits/texture.hpp"
#include "grid/cost_plane.hpp"
#include "grid/jump_points.hpp"
#include "grid/links.hpp"
#include "grid/marks.hpp"
#include "grid/thin_walls.hpp"

namespace leewave::detail {

/// A search knows three things of movement: the `steps` to a cell's neighbours, where each may be
/// taken (`can_step`), and the `links`. Arrows, thin walls and portals only produce those.
///
/// Grid keeps these consistent; everything else only reads them. What a search does depends on what
/// they hold now, and never on the edits that led there.
struct Terrain {
  /// All wall.
  Terrain(Shape size, Movement steps);

  Shape shape;
  Movement movement;
  BitPlane open;
  Texture texture;
  /// Kept for the default movement with eight moves, from when the grid is first without costs.
  JumpPoints jump_points;
  CostPlane costs;
  /// For each direction, the cells that no step may leave that way, whatever is open. This is all
  /// that the searches know of arrows and thin walls.
  Marks barred;
  Links links;
  /// Changes whenever cells may have been joined or parted.
  std::uint64_t revision = 0;

  /// For each straight direction, the one-way cells that point in it.
  Marks arrows;
  ThinWalls thin_walls;
  /// As in Margin. The cells are empty unless the grid is for an agent larger than a point.
  BitPlane margin_cells;
  ThinWalls margin_walls;

  /// Renews `texture` and `jump_points`, after any change to `open`.
  void measure();
  /// Makes `jump_points`, if they have become of use.
  void provide_jump_points();
  /// Renews `jump_points` and `revision`, after a cell has opened, closed or gained a link.
  void note_edit_at(Cell cell);
  /// Renews `barred` for the steps into and out of `cell`.
  void bar_steps_at(Cell cell);
  /// Adds or removes one of `walls`, which are this terrain's.
  void set_wall(ThinWalls& walls, ThinWall where, bool wall);

  /// False outside the grid.
  bool is_open(Cell cell) const { return shape.contains(cell) && open.test(cell); }
  /// For a cell that is not open: true if only the agent's size closes it.
  bool is_in_margin(Cell cell) const { return !margin_cells.empty() && margin_cells.test(cell); }
  /// True if open cells alone decide which steps there are, and what they cost.
  bool is_plain() const { return barred.empty() && costs.empty(); }
  /// False with four moves, and where walls are known to leave no room for a diagonal step.
  bool has_diagonals() const {
    return movement.moves == Moves::eight &&
           (jump_points.empty() || jump_points.has_diagonals() || !costs.empty());
  }
  /// The movement, without diagonals if none can be taken.
  Moves moves() const { return has_diagonals() ? Moves::eight : Moves::four; }
  std::span<const Direction> steps() const { return steps_of(moves()); }
  /// True if every step can be taken back, though perhaps at another cost.
  bool is_two_way() const { return arrows.empty() && links.one_way().empty(); }
  /// True if open neighbours are a straight step of cost 1 apart. There may be links.
  bool has_unit_steps() const { return !has_diagonals() && is_plain(); }
  /// True if every step costs a whole number, whatever type the costs came in.
  bool has_whole_steps() const { return movement.has_whole_lengths() && !has_fractions(); }
  bool has_fractions() const { return costs.has_fractions() || links.has_fractions(); }

  Direction arrow(Cell cell) const {
    for (const Direction way : steps_of(Moves::four)) {
      if (arrows.test(static_cast<int>(way), cell)) return way;
    }
    return Direction::none;
  }

  /// True if a thin wall is in the way of a step within the grid.
  bool is_walled(Cell from, Direction direction) const {
    return thin_walls.stop(from, direction) || margin_walls.stop(from, direction);
  }

  /// True if the step, which is one of the movement's, is legal. `from` may lie outside the grid.
  bool can_step(Cell from, Direction direction) const {
    const Cell to = from + offset(direction);
    if (!is_open(from) || !is_open(to)) return false;
    if (is_diagonal(direction)) {
      const auto [a, b] = cells_beside(from, direction);
      if (!may_pass_between(movement.corners, open.test(a), open.test(b), true)) return false;
    }
    return !barred.test(static_cast<int>(direction), from);
  }
};

}  // namespace leewave::detail

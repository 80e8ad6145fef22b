#include "search/paths/path_forms.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string>

#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

bool is_walked(const Terrain& terrain, Cell from, Cell to) {
  const Direction direction = direction_of(to - from);
  return is_step_of(terrain.movement.moves, direction) && terrain.can_step(from, direction);
}

/// True if the four cells of a square, of which `a` and `b` are opposite, are open and no thin wall
/// lies among them.
bool is_free_square(const Terrain& terrain, Cell a, Cell b) {
  return terrain.open.test(a) && terrain.open.test(b) && terrain.open.test({a.row, b.col}) &&
         terrain.open.test({b.row, a.col}) && !terrain.is_walled(a, direction_of(b - a));
}

/// A line between the centres of two cells.
struct SightLine {
  SightLine(Cell from, Cell to)
      : rows{std::abs(to.row - from.row)},
        cols{std::abs(to.col - from.col)},
        diagonal{to.row < from.row ? -1 : 1, to.col < from.col ? -1 : 1} {}

  /// Above zero, `lead` says that the line meets the next column before the next row. Gives the
  /// step to whichever comes first, and moves `lead` on.
  Cell advance(std::int64_t& lead) const {
    const Cell step{lead <= 0 ? diagonal.row : 0, lead >= 0 ? diagonal.col : 0};
    lead += (step.row != 0 ? 2 * cols : 0) - (step.col != 0 ? 2 * rows : 0);
    return step;
  }

  std::int64_t rows;
  std::int64_t cols;
  Cell diagonal;
};

/// True if the line between two cells' centres touches no wall, not even at a corner.
bool can_see(const Terrain& terrain, Cell from, Cell to) {
  const SightLine line{from, to};
  for (std::int64_t lead = line.cols - line.rows; from != to;) {
    const Cell step = line.advance(lead);
    const bool is_free = step == line.diagonal ? is_free_square(terrain, from, from + step)
                                               : terrain.open.test(from + step) &&
                                                     !terrain.is_walled(from, direction_of(step));
    if (!is_free) return false;
    from = from + step;
  }
  return true;
}

/// The same for a large agent, which is known to fit only at the centres of open cells. Among four
/// centres, it is never nearer to a wall than somewhere on the steps between them. So the line must
/// keep to squares of centres that are free.
bool can_glide(const Terrain& terrain, Cell from, Cell to) {
  const SightLine line{from, to};
  if (line.rows == 0 || line.cols == 0) return can_see(terrain, from, to);
  for (std::int64_t lead = 2 * (line.cols - line.rows); from != to;) {
    if (!is_free_square(terrain, from, from + line.diagonal)) return false;
    from = from + line.advance(lead);
  }
  return true;
}

// These two give the index of the next waypoint of a walk that has two cells or more.

std::size_t next_turn(std::span<const Cell> walk) {
  std::size_t i = 1;
  while (i + 1 < walk.size() && walk[i + 1] - walk[i] == walk[1] - walk[0]) ++i;
  return i;
}

/// A cell in sight whose successor is not, by doubling and then halving, so that a long line is not
/// looked along again for each of its cells.
std::size_t far_in_sight(const Terrain& terrain, std::span<const Cell> walk) {
  const auto in_sight = [&](std::size_t i) {
    return terrain.margin_cells.empty() ? can_see(terrain, walk[0], walk[i])
                                        : can_glide(terrain, walk[0], walk[i]);
  };
  const std::size_t last = walk.size() - 1;
  std::size_t seen = 1;
  while (seen < last && in_sight(std::min(2 * seen, last))) seen = std::min(2 * seen, last);
  for (std::size_t hidden = std::min(2 * seen, last); seen + 1 < hidden;) {
    const std::size_t middle = (seen + hidden) / 2;
    (in_sight(middle) ? seen : hidden) = middle;
  }
  return seen;
}

}  // namespace

void require_form(const Terrain& terrain, PathForm form) {
  if (form != PathForm::smooth) return;
  const auto refuse = [](const std::string& what) {
    throw Error{"a smooth path does not go with " + what + "; ask for waypoints instead"};
  };
  if (!terrain.costs.empty()) refuse("costs, since a shortcut may cross dearer cells");
  if (!terrain.arrows.empty()) refuse("one-way cells, since a shortcut may go against an arrow");
  if (terrain.movement.corners != Corners::never) {
    refuse("corners that are cut, since such a step touches a wall");
  }
}

void reduce_to_form(const Terrain& terrain, PathForm form, std::size_t margin_steps,
                    std::vector<Cell>& cells) {
  if (form == PathForm::cells || cells.empty()) return;
  std::size_t kept = 0;
  // Each round takes the cells from `at` to `last`, between which no link is taken.
  for (std::size_t at = 0, last = 0; at < cells.size(); last = ++at) {
    last = std::max(last, margin_steps);
    while (last + 1 < cells.size() && is_walked(terrain, cells[last], cells[last + 1])) ++last;
    for (cells[kept++] = cells[at]; at < last; cells[kept++] = cells[at]) {
      const auto walk = std::span<const Cell>{cells}.subspan(at, last - at + 1);
      at += form == PathForm::smooth && at >= margin_steps ? far_in_sight(terrain, walk)
                                                           : next_turn(walk);
    }
  }
  cells.resize(kept);
}

}  // namespace leewave::detail

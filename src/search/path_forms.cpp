#include "search/path_forms.hpp"

#include <array>
#include <cstdlib>
#include <string>

#include "leewave/error.hpp"

namespace leewave {

std::string_view to_string(PathStatus status) {
  constexpr std::array<std::string_view, 5> kNames{"found", "unreachable", "blocked_start",
                                                   "blocked_goal", "closest"};
  return kNames.at(static_cast<std::size_t>(status));
}

namespace detail {
namespace {

bool is_walked(const Terrain& terrain, Cell from, Cell to) {
  const Direction direction = direction_of(to - from);
  return static_cast<int>(direction) < terrain.movement.directions() &&
         terrain.can_step(from, direction);
}

/// True if the line between two cells' centres touches no wall, not even at a corner.
bool can_see(const Terrain& terrain, Cell from, Cell to) {
  const std::int64_t rows = std::abs(to.row - from.row);
  const std::int64_t cols = std::abs(to.col - from.col);
  const Cell down{to.row < from.row ? -1 : 1, 0};
  const Cell across{0, to.col < from.col ? -1 : 1};
  // Above zero, the line meets the next column's border before the next row's.
  for (std::int64_t lead = cols - rows; from != to;) {
    if (lead == 0 && !terrain.open.test(from + down)) return false;
    if (lead >= 0) {
      from = from + across;
      lead -= 2 * rows;
    } else {
      from = from + down;
      lead += 2 * cols;
    }
    if (!terrain.open.test(from)) return false;
  }
  return true;
}

/// Keeps both ends, both ends of each portal step, and each cell for which `must_keep(the last one
/// kept, the one before, the cell, the one after)`.
template <class MustKeep>
void keep_cells(const Terrain& terrain, std::vector<Cell>& cells, MustKeep must_keep) {
  std::size_t kept = 0;
  Cell before = cells.front();
  bool came_by_portal = true;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell cell = cells[i];
    const bool leaves_by_portal = i + 1 == cells.size() || !is_walked(terrain, cell, cells[i + 1]);
    if (came_by_portal || leaves_by_portal ||
        must_keep(cells[kept - 1], before, cell, cells[i + 1])) {
      cells[kept++] = cell;
    }
    came_by_portal = leaves_by_portal;
    before = cell;
  }
  cells.resize(kept);
}

}  // namespace

void require_form(const Terrain& terrain, PathForm form) {
  if (form != PathForm::smooth) return;
  const auto refuse = [](const std::string& what) {
    throw Error{"a smooth path does not go with " + what + "; ask for waypoints instead"};
  };
  if (!terrain.costs.empty()) refuse("costs, since a shortcut may cross dearer cells");
  if (terrain.has_arrows()) refuse("one-way cells, since a shortcut may go against an arrow");
  if (terrain.movement.corners != Corners::never) {
    refuse("corners that are cut, since such a step touches a wall");
  }
}

void reduce_to_form(const Terrain& terrain, PathForm form, std::vector<Cell>& cells) {
  if (form == PathForm::cells || cells.empty()) return;
  keep_cells(terrain, cells, [&](Cell anchor, Cell before, Cell cell, Cell after) {
    const bool turns = cell - before != after - cell;
    if (form == PathForm::waypoints) return turns;
    const Cell run = cell - anchor;
    const Cell step = after - cell;
    const bool in_line = run.row * step.col == run.col * step.row;
    return !in_line && !can_see(terrain, anchor, after);
  });
}

}  // namespace detail
}  // namespace leewave

// The answer to "how do I get there?".
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "leewave/cell.hpp"
#include "leewave/names.hpp"

namespace leewave {

enum class PathStatus : std::uint8_t {
  found,
  unreachable,
  blocked_start,
  /// Every goal is a wall.
  blocked_goal,
  /// No goal can be reached, and the path ends as near to one as it can: see PathOptions::closest.
  closest,
};
constexpr auto names_of(PathStatus /*any*/) {
  return name_list("found", "unreachable", "blocked_start", "blocked_goal", "closest");
}

/// Which cells a path lists.
enum class PathForm : std::uint8_t {
  /// Every cell.
  cells,
  /// Both ends, each cell where the path turns, and both ends of each portal step or link.
  waypoints,
  /// Waypoints joined by straight lines at any angle, none of which touches a wall or takes a
  /// large agent into one. `cost` stays that of the path on the grid. Refused on a grid with costs,
  /// one-way cells or cut corners.
  smooth,
};
constexpr auto names_of(PathForm /*any*/) { return name_list("cells", "waypoints", "smooth"); }

struct PathOptions {
  /// When no goal can be reached, go to the reachable cell nearest to one in a straight line;
  /// among those, to the one with the cheapest path. A large agent that starts too near a wall
  /// first takes the shortest way to a cell where it fits.
  bool closest = false;
  /// Among the shortest paths, take one with the fewest changes of direction.
  bool fewest_turns = false;
  PathForm form = PathForm::cells;
};

struct Path {
  PathStatus status = PathStatus::unreachable;
  /// Infinity when there are no cells.
  double cost = std::numeric_limits<double>::infinity();
  /// From start to goal, both included. Empty unless the status is `found` or `closest`.
  std::vector<Cell> cells;

  /// True if the path reaches a goal.
  explicit operator bool() const { return status == PathStatus::found; }

  friend bool operator==(const Path&, const Path&) = default;
};

}  // namespace leewave

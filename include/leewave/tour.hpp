// Visiting many cells of a grid in the best order.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "leewave/grid.hpp"
#include "leewave/route.hpp"

namespace leewave {

struct TourOptions {
  /// Where the tour must end: give the start for a round trip. By default, at its last waypoint.
  std::optional<Cell> end;
  Limits limits;
  ProgressCallback progress;
};

struct Tour {
  /// `unsolvable` if no walk takes in every waypoint, as when one of them is a wall.
  RouteStatus status = RouteStatus::unknown;
  /// These two are as in Route.
  double cost = std::numeric_limits<double>::infinity();
  double lower_bound = 0;
  /// The index of each waypoint, in the order of their first visits.
  std::vector<std::int32_t> order;
  /// Every cell of the walk, both ends included.
  std::vector<Cell> cells;
  Stop stopped_by = Stop::none;

  /// True if the walk takes in every waypoint.
  explicit operator bool() const {
    return status == RouteStatus::optimal || status == RouteStatus::feasible;
  }

  friend bool operator==(const Tour&, const Tour&) = default;
};

/// The cheapest walk from `start` that visits every waypoint. Waypoints may repeat, and may lie on
/// the start or the end. Throws Error if a cell lies outside the grid.
Tour tour(const Grid& grid, Cell start, std::span<const Cell> waypoints,
          const TourOptions& options = {});

}  // namespace leewave

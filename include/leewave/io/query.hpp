// Searches on a map from a file: its start and exits are the defaults, places may be in metres,
// and a failure comes with its reason.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/io/load.hpp"
#include "leewave/io/table.hpp"
#include "leewave/path.hpp"
#include "leewave/tour.hpp"

namespace leewave::io {

/// "4,7" is a row and a column. On a ROS map, "1.5m,-2m" is an x and a y in metres. Throws Error,
/// which calls the cell `role`, for other text or a place outside the map.
Cell parse_cell(const Map& map, std::string_view text, std::string_view role);

/// Agent::radius for a number that is in metres on a ROS map, where it may end in "m", and in cell
/// widths on any other.
double parse_radius(const Map& map, std::string_view text);

/// FieldOptions::limit for a cost or, on a ROS map, for a number of metres that ends in "m".
double parse_limit(const Map& map, std::string_view text);

/// Who moves, and how.
struct Walker {
  /// In place of the level's own, each by itself.
  MovementOptions movement;
  Agent agent;
};

/// The grid that the walker moves on, with all closed that is closed when play begins. Throws
/// Error for a level with ice, conveyors or pits.
Grid grid_for(const Map& map, const Walker& walker);

/// The index of a map that has one. Throws Error if it was not built for this walker.
const Index& index_for(const Map& map, const Walker& walker);

struct PathQuery {
  /// By default, the map's one start and its exits.
  std::optional<Cell> from;
  std::vector<Cell> to;
  Walker walker;
  PathOptions options;
};

struct PathAnswer {
  Cell start;
  std::vector<Cell> goals;
  Path path;
  /// Why no goal was reached: "the goal 4,7 is in unknown space; ...". Empty if one was.
  std::string reason;
  /// Which cells `path` lists.
  PathForm form = PathForm::cells;
  /// Of the straight lines of a smooth path that was found, in cell widths, on a map with no
  /// portal or link.
  std::optional<double> smooth_length;
};

PathAnswer find_path(const Map& map, const PathQuery& query);

struct FieldQuery {
  /// By default, the map's starts.
  std::vector<Cell> from;
  Walker walker;
  FieldOptions options;
  /// Also find each cell's direction and nearest source.
  bool flow = false;
  /// Also find the path between each of these and its nearest source.
  std::vector<Cell> traced;
};

struct FieldAnswer {
  std::vector<Cell> sources;
  /// In cell widths, on a ROS map too.
  Table distances;
  /// With `flow`, as in FlowField.
  std::optional<Table> directions;
  std::optional<Table> nearest;
  /// One for each traced cell.
  std::vector<Path> paths;
};

FieldAnswer find_field(const Map& map, const FieldQuery& query);

struct TourQuery {
  /// By default, the map's one start and its keys.
  std::optional<Cell> from;
  std::vector<Cell> via;
  Walker walker;
  /// End at the start. `options.end` must then be empty.
  bool round_trip = false;
  TourOptions options;
};

struct TourAnswer {
  Cell start;
  std::vector<Cell> waypoints;
  Tour tour;
  /// Why there is no tour, if that is proved.
  std::string reason;
};

TourAnswer find_tour(const Map& map, const TourQuery& query);

struct RegionsAnswer {
  /// As Regions numbers them.
  Table labels;
  /// Of region 1, region 2, and so on.
  std::vector<std::int64_t> sizes;
  std::vector<Cell> first_cells;
};

/// Ice and conveyors count as floor, and pits as links.
RegionsAnswer find_regions(const Map& map, const Walker& walker = {});

}  // namespace leewave::io

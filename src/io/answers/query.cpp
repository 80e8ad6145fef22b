#include "leewave/io/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/answers/obstacles.hpp"
#include "io/base/text.hpp"
#include "leewave/regions.hpp"
#include "leewave/searcher.hpp"
#include "level/model/terrain.hpp"

namespace leewave::io {
namespace {

/// A finite number, and whether an "m" follows it.
std::optional<std::pair<double, bool>> parse_length(std::string_view text) {
  const bool metres = text.ends_with('m');
  const auto number = parse_number(text.substr(0, text.size() - (metres ? 1 : 0)));
  if (!number || !std::isfinite(*number)) return std::nullopt;
  return std::pair{*number, metres};
}

const WorldFrame& frame_for(const Map& map, std::string_view text) {
  if (!map.frame) {
    throw Error{fmt::format("{} is in metres, which only a ROS map has; give it in cells",
                            in_quotes(text))};
  }
  return *map.frame;
}

[[noreturn]] void refuse_without_start() {
  throw Error{"the map has no start; mark one with @ or a legend, or give `start`"};
}

Cell start_or_default(const Map& map, std::optional<Cell> from) {
  const std::span<const Cell> starts = map.level.starts();
  if (!from && starts.empty()) refuse_without_start();
  if (!from && starts.size() > 1) {
    throw Error{fmt::format("the map has {} starts; choose one, such as {}, with `start`",
                            starts.size(), to_string(starts.front()))};
  }
  return from ? *from : starts.front();
}

double length_through(std::span<const Cell> waypoints) {
  double length = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Cell line = waypoints[i] - waypoints[i - 1];
    length += std::hypot(line.row, line.col);
  }
  return length;
}

template <class Distance>
Table field_as(const Grid& grid, std::span<const Cell> sources, const FieldOptions& options) {
  std::vector<Distance> distances(grid.shape().size());
  field(grid, sources, distances, options);
  return {grid.shape(), std::move(distances)};
}

Table distance_table(const Grid& grid, std::span<const Cell> sources, const FieldOptions& options) {
  if (!has_integer_distances(grid, options)) return field_as<double>(grid, sources, options);
  try {
    return field_as<std::int32_t>(grid, sources, options);
  } catch (const Overflow&) {
    return field_as<double>(grid, sources, options);
  }
}

/// Ice and conveyors become floor, and pits become links that may be passed by. Nothing if the
/// level has none of those.
std::optional<Level> without_dictated_steps(const Level& level) {
  const auto dictates = [&](Cell cell) {
    return detail::kind_that_dictates(level.given_meaning(cell)) != Kind::floor;
  };
  if (std::ranges::none_of(level.special_cells(), dictates)) return std::nullopt;
  const auto freed = [](const Meaning& is) {
    if (detail::kind_that_dictates(is) == Kind::floor) return is;
    Meaning free = Meaning::floor();
    for (Meaning part : is.parts()) {
      part.is_forced = false;
      if (part.kind != Kind::ice && part.kind != Kind::conveyor) free = free.with(part);
    }
    return free.with_walls(is.walls);
  };
  Legend legend;
  for (const auto& [symbol, is] : level.legend().entries()) legend.set(symbol, freed(is));
  LevelOptions options = level.options();
  for (Object& object : options.objects) object.is = freed(object.is);
  return Level::from_rows(level.rows(), std::move(legend), std::move(options));
}

/// An index does not know what closed a cell.
std::string why_no_indexed_path(const Grid& grid, const PathAnswer& answer) {
  if (!grid.is_open(answer.start)) {
    return fmt::format("the start {} is closed", to_string(answer.start));
  }
  if (std::ranges::none_of(answer.goals, [&](Cell goal) { return grid.is_open(goal); })) {
    return fmt::format("the goal {} is closed", to_string(answer.goals.front()));
  }
  return "every way is closed";
}

std::string why_no_tour(const Map& map, const Walker& walker, const Grid& grid, Cell start,
                        std::span<const Cell> stops) {
  if (!grid.is_open(start)) return why_blocked(map, walker, start, "start");
  Searcher searcher{grid};
  for (const Cell& stop : stops) {
    if (!grid.is_open(stop)) return why_blocked(map, walker, stop, "waypoint");
    if (searcher.connected(start, stop)) continue;
    return fmt::format("{} is out of reach, as {}", place_name(map, stop),
                       why_unreachable(map, walker, start, {&stop, 1}));
  }
  return "one-way cells keep any one walk from taking in every waypoint";
}

}  // namespace

Cell parse_cell(const Map& map, std::string_view text, std::string_view role) {
  const std::vector<std::string_view> parts = split(text, "()[], ");
  const bool is_pair = parts.size() == 2;
  const auto first = parse_length(is_pair ? parts[0] : "");
  const auto second = parse_length(is_pair ? parts[1] : "");
  if (first && second && second->second) {
    return frame_for(map, text).cell_at({first->first, second->first});
  }
  const auto is_index = [](std::string_view part) {
    return part.size() < 10 && std::ranges::all_of(part.substr(part[0] == '-' ? 1 : 0), is_digit);
  };
  if (!first || !second || !std::ranges::all_of(parts, is_index)) {
    throw Error{fmt::format("cannot read the {} {}; write a cell as ROW,COL{}", role,
                            in_quotes(text),
                            map.frame ? ", or a point in metres as in 1.5m,-2m" : ", as in 4,7")};
  }
  const Cell cell{static_cast<std::int32_t>(first->first),
                  static_cast<std::int32_t>(second->first)};
  if (map.frame && !map.level.shape().contains(cell)) {
    throw Error{fmt::format("the {} {} is outside the grid; for metres, write {}m,{}m", role,
                            to_string(cell), cell.row, cell.col)};
  }
  map.level.shape().require(cell, role);
  return cell;
}

double parse_radius(const Map& map, std::string_view text) {
  const auto length = parse_length(text);
  if (!length || length->first < 0) {
    throw Error{
        fmt::format("cannot read the radius {}; write a number from 0 up", in_quotes(text))};
  }
  return map.frame || length->second ? frame_for(map, text).to_cells(length->first) : length->first;
}

double parse_limit(const Map& map, std::string_view text) {
  const auto length = parse_length(text);
  if (length && length->second) return frame_for(map, text).to_cells(length->first);
  if (const auto cost = parse_number(text)) return *cost;
  throw Error{fmt::format("cannot read the limit {}; write a number", in_quotes(text))};
}

const Index& index_for(const Map& map, const Walker& walker) {
  const Movement own = map.index->grid().movement();
  if (walker.movement.over(own).or_defaults() != own || walker.agent.size != 1 ||
      walker.agent.radius != 0) {
    throw Error{
        fmt::format("this index was built for {} moves, and its movement and agent cannot change; "
                    "leave those options out, or build another",
                    own.directions())};
  }
  return *map.index;
}

Grid grid_for(const Map& map, const Walker& walker) {
  if (map.index) return index_for(map, walker).grid();
  Grid grid = map.level.grid(walker.movement);
  if (walker.agent.size == 1 && walker.agent.radius == 0) return grid;
  return grid.for_agent(walker.agent);
}

PathAnswer find_path(const Map& map, const PathQuery& query) {
  if (map.index && (!query.from || query.to.empty())) {
    throw Error{"an index has no start or exit of its own; give `start` and `goal`"};
  }
  PathAnswer answer{start_or_default(map, query.from), query.to};
  if (query.to.empty()) answer.goals.assign(map.level.exits().begin(), map.level.exits().end());
  if (answer.goals.empty()) {
    throw Error{fmt::format("the map has no exit; mark one with $ or a legend, or give `goal`{}",
                            map.level.keys().empty() ? "" : ". To fetch its keys, use `solve`")};
  }
  const Grid grid = grid_for(map, query.walker);
  answer.path = map.index ? map.index->path(answer.start, answer.goals, query.options)
                          : path_to_nearest(grid, answer.start, answer.goals, query.options);
  answer.form = query.options.form;
  if (answer.form == PathForm::smooth && grid.portals().empty() && grid.links().empty() &&
      answer.path) {
    answer.smooth_length = length_through(answer.path.cells);
  }
  if (answer.path) return answer;

  if (map.index) {
    answer.reason = why_no_indexed_path(grid, answer);
  } else if (answer.path.status == PathStatus::blocked_start) {
    answer.reason = why_blocked(map, query.walker, answer.start, "start");
  } else if (std::ranges::none_of(answer.goals, [&](Cell goal) { return grid.is_open(goal); })) {
    answer.reason = why_blocked(map, query.walker, answer.goals.front(), "goal");
  } else {
    answer.reason = why_unreachable(map, query.walker, answer.start, answer.goals);
  }
  return answer;
}

FieldAnswer find_field(const Map& map, const FieldQuery& query) {
  FieldAnswer answer{query.from};
  if (query.from.empty())
    answer.sources.assign(map.level.starts().begin(), map.level.starts().end());
  if (answer.sources.empty()) refuse_without_start();
  const Grid grid = grid_for(map, query.walker);
  for (const Cell source : answer.sources) {
    if (!grid.is_open(source)) throw Error{why_blocked(map, query.walker, source, "source")};
  }
  answer.distances = distance_table(grid, answer.sources, query.options);
  if (!query.flow && query.traced.empty()) return answer;

  FlowField flow = flow_field(grid, answer.sources, query.options);
  for (const Cell cell : query.traced) answer.paths.push_back(flow.path(cell));
  if (query.flow) {
    answer.directions = {grid.shape(), std::move(flow.directions)};
    answer.nearest = {grid.shape(), std::move(flow.nearest)};
  }
  return answer;
}

TourAnswer find_tour(const Map& map, const TourQuery& query) {
  TourAnswer answer{start_or_default(map, query.from), query.via};
  if (query.via.empty()) {
    for (const Key& key : map.level.keys()) answer.waypoints.push_back(key.cell);
  }
  if (answer.waypoints.empty()) throw Error{"there is nothing to visit; give `via`"};
  TourOptions options = query.options;
  if (query.round_trip && options.end)
    throw Error{"a round trip ends at its start; leave out the end"};
  if (query.round_trip) options.end = answer.start;
  const Grid grid = grid_for(map, query.walker);
  answer.tour = tour(grid, answer.start, answer.waypoints, options);
  if (answer.tour.status == RouteStatus::unsolvable) {
    std::vector<Cell> stops = answer.waypoints;
    if (options.end) stops.push_back(*options.end);
    answer.reason = why_no_tour(map, query.walker, grid, answer.start, stops);
  }
  return answer;
}

RegionsAnswer find_regions(const Map& map, const Walker& walker) {
  const Shape shape = map.level.shape();
  std::optional<Level> freed = without_dictated_steps(map.level);
  const Regions regions{freed ? grid_for({std::move(*freed)}, walker) : grid_for(map, walker)};
  std::vector<std::int32_t> labels(shape.size());
  regions.copy_labels(labels);
  RegionsAnswer answer{.sizes = std::vector<std::int64_t>(regions.count())};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] != 0 && answer.sizes[labels[i] - 1]++ == 0)
      answer.first_cells.push_back(shape.cell(i));
  }
  answer.labels = {shape, std::move(labels)};
  return answer;
}

}  // namespace leewave::io

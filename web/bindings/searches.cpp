// Paths, fields and tours on a grid.
#include <algorithm>
#include <array>

#include "held_grid.hpp"
#include "host.hpp"
#include "leewave/batch.hpp"
#include "leewave/regions.hpp"
#include "leewave/tour.hpp"

namespace leewave::web {
namespace {

const BatchOptions kOneThread{.threads = 1};

struct FieldArguments {
  HeldGrid* held = &take_held();
  std::vector<Cell> sources = take_array<Cell>();
  std::vector<double> start_values =
      host::skip_absent() ? std::vector<double>{} : take_array<double>();
  FieldOptions options{
      .limit = take_number(), .start_values = start_values, .to_sources = take_flag()};
};

/// Has `fill` write `count` distances, and gives them. The next argument may name their type.
template <class Fill>
void give_distances(std::uint64_t count, bool are_integers, Fill fill) {
  const Element usual = are_integers ? Element::int32 : Element::float64;
  switch (host::skip_absent() ? usual : static_cast<Element>(take_integer())) {
    case Element::int32:
      return give_filled<std::int32_t>(count, fill);
    case Element::float32:
      return give_filled<float>(count, fill);
    default:
      return give_filled<double>(count, fill);
  }
}

}  // namespace

/// Enumerators cross over as numbers, and src/names.ts looks their names up in these lists.
LEEWAVE_EXPORT(names) {
  const auto give_list = [](std::span<const std::string_view> names) {
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : " ").append(name);
    give(list);
  };
  give_list(kNames<PathForm>);
  give_list(kNames<PathStatus>);
  give_list(kNames<RouteStatus>);
  give_list(kNames<Stop>);
}

LEEWAVE_EXPORT(path) {
  static Path path;
  Searcher& searcher = take_held().searcher();
  const Cell start = take_cell();
  const PathOptions options{.closest = take_flag(),
                            .fewest_turns = take_flag(),
                            .form = static_cast<PathForm>(take_integer())};
  searcher.path(start, take_array<Cell>(), path, options);
  give(static_cast<double>(path.status));
  give(path.cost);
  give(path.cells);
}

LEEWAVE_EXPORT(distance) {
  Searcher& searcher = take_held().searcher();
  const Cell start = take_cell();
  give(searcher.distance(start, take_cell()));
}

LEEWAVE_EXPORT(connected) {
  Searcher& searcher = take_held().searcher();
  const Cell start = take_cell();
  give(searcher.connected(start, take_cell()) ? 1 : 0);
}

LEEWAVE_EXPORT(field) {
  const FieldArguments in;
  const Grid& grid = in.held->grid();
  give_distances(grid.shape().size(), has_integer_distances(grid, in.options),
                 [&](Distances out) { in.held->searcher().field(in.sources, out, in.options); });
}

LEEWAVE_EXPORT(fields) {
  const FieldArguments in;
  const Grid& grid = in.held->grid();
  give_distances(std::uint64_t{grid.shape().size()} * in.sources.size(),
                 has_integer_distances(grid, in.options),
                 [&](Distances out) { fields(grid, in.sources, out, in.options, kOneThread); });
}

LEEWAVE_EXPORT(range) {
  const FieldArguments in;
  const std::vector<Reached> reached = in.held->searcher().range(in.sources, in.options);
  std::vector<Cell> cells(reached.size());
  std::ranges::transform(reached, cells.begin(), &Reached::cell);
  give(cells);
  give_filled<double>(reached.size(), [&](std::span<double> out) {
    std::ranges::transform(reached, out.data(), &Reached::distance);
  });
}

LEEWAVE_EXPORT(flow) {
  const FieldArguments in;
  const FlowField flow = flow_field(in.held->grid(), in.sources, in.options);
  give_array(flow.distances);
  give_array(flow.directions);
  give_array(flow.nearest);
  for (const auto& [from, to] : flow.portal_steps) give(std::array{from, to});
}

LEEWAVE_EXPORT(distances) {
  const Grid& grid = take_held().grid();
  const auto starts = take_array<Cell>();
  const auto goals = take_array<Cell>();
  give_distances(starts.size(), grid.has_integer_distances(),
                 [&](Distances out) { distances(grid, starts, goals, out, kOneThread); });
}

LEEWAVE_EXPORT(distanceMatrix) {
  const Grid& grid = take_held().grid();
  const auto starts = take_array<Cell>();
  const auto goals = take_array<Cell>();
  give_distances(std::uint64_t{starts.size()} * goals.size(), grid.has_integer_distances(),
                 [&](Distances out) { distance_matrix(grid, starts, goals, out, kOneThread); });
}

LEEWAVE_EXPORT(regions) {
  const Grid& grid = take_held().grid();
  const Regions regions{grid};
  give_filled<std::int32_t>(grid.shape().size(), [&](auto out) { regions.copy_labels(out); });
  give(regions.count());
}

LEEWAVE_EXPORT(tour) {
  // A copy, since a callback may edit or dispose of the grid while the search runs.
  const Grid grid = take_held().grid();
  const Cell start = take_cell();
  const auto waypoints = take_array<Cell>();
  TourOptions options{.limits = take_limits(), .progress = report_progress};
  if (!host::skip_absent()) options.end = take_array<Cell>().front();
  const Tour found = tour(grid, start, waypoints, options);
  give_array(found.order);
  give(found.cells);
  give_outcome(found);
}

}  // namespace leewave::web

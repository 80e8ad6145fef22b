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

/// For work that calls the caller's `progress` and `cancelled`, if the next argument is true.
BatchOptions take_batch() {
  if (!take_flag()) return kOneThread;
  return {1, [] { return host::cancelled(); }, [](double done) { host::on_share(done); }};
}

/// A callback may edit or dispose of the grid, so with one the work is done on a copy.
struct PairArguments {
  PairArguments() {
    if (batch.progress) grid = index ? &index->grid() : &copy.emplace(*grid);
  }

  HeldGrid* held = &take_held();
  std::optional<Index> index = held->index();
  const Grid* grid = &held->grid();
  std::optional<Grid> copy;
  std::vector<Cell> starts = take_array<Cell>();
  std::vector<Cell> goals = take_array<Cell>();
  BatchOptions batch = take_batch();
};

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
  HeldGrid& held = take_held();
  const Cell start = take_cell();
  const PathOptions options{.closest = take_flag(),
                            .fewest_turns = take_flag(),
                            .form = static_cast<PathForm>(take_integer())};
  if (held.index()) {
    path = held.index()->path(start, take_array<Cell>(), options);
  } else {
    held.searcher().path(start, take_array<Cell>(), path, options);
  }
  give(static_cast<double>(path.status));
  give(path.cost);
  give(path.cells);
}

LEEWAVE_EXPORT(distance) {
  HeldGrid& held = take_held();
  const Cell start = take_cell();
  const Cell goal = take_cell();
  give(held.index() ? held.index()->distance(start, goal) : held.searcher().distance(start, goal));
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
  const PairArguments in;
  give_distances(in.starts.size(), in.grid->has_integer_distances(), [&](Distances out) {
    in.index ? in.index->distances(in.starts, in.goals, out, in.batch)
             : distances(*in.grid, in.starts, in.goals, out, in.batch);
  });
}

LEEWAVE_EXPORT(distanceMatrix) {
  const PairArguments in;
  const std::uint64_t count = std::uint64_t{in.starts.size()} * in.goals.size();
  give_distances(count, in.grid->has_integer_distances(), [&](Distances out) {
    in.index ? in.index->distance_matrix(in.starts, in.goals, out, in.batch)
             : distance_matrix(*in.grid, in.starts, in.goals, out, in.batch);
  });
}

LEEWAVE_EXPORT(buildIndex) {
  Grid grid = take_held().grid();  // a copy, as for a tour
  const auto limit = static_cast<std::uint64_t>(std::min(take_number(), 0x1p31));
  const Index index{grid, {limit, take_batch()}};
  give_grid(std::move(grid), index);
}

LEEWAVE_EXPORT(indexFromBytes) {
  const Index index = with_array<std::byte>([](auto bytes) { return Index::from_bytes(bytes); });
  give_grid(index.grid(), index);
}

LEEWAVE_EXPORT(indexBytes) { give_array(take_held().index()->bytes()); }
LEEWAVE_EXPORT(indexMemory) { give(take_held().index()->memory()); }

LEEWAVE_EXPORT(nextStep) {
  const Index& index = *take_held().index();
  const Cell start = take_cell();
  if (const auto step = index.next_step(start, take_cell())) give(std::array{*step});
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

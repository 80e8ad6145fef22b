#include "search/methods/near_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "search/methods/units.hpp"

namespace leewave::detail {
namespace {

/// A path that leaves a window around the middle of its two ends has more steps than this.
constexpr int kStepsWithinWindow = 2 * Window::kReach;

double least_cost_via_link(const Terrain& terrain, std::optional<Cell> start,
                           std::optional<Cell> goal) {
  if (terrain.links.empty()) return kNoPath;
  return terrain.links.least_length_via(start, goal, terrain.moves()) * terrain.costs.least();
}

std::optional<double> find_by_wave(const Window& window, Cell start, Cell goal,
                                   std::vector<Cell>* path) {
  const int most = window.holds_all() ? Arrivals::kLatest : kStepsWithinWindow;
  Arrivals arrivals;
  const bool done = flood_lone_tile(window.words(), {&start, 1}, goal, most, arrivals);
  const std::int32_t steps = arrivals.time_of(goal);
  if (steps > most) {
    return done && window.holds_all() ? std::optional{kNoPath} : std::nullopt;
  }
  if (path == nullptr) return steps;

  path->resize(steps + 1);
  Cell cell = goal;
  Cell back = offset(Direction::up);
  for (std::int32_t left = steps; left > 0; --left, cell = cell + back) {
    (*path)[left] = window.origin() + cell;
    // It goes straight on where it can.
    for (int i = 0; !kTileShape.contains(cell + back) || arrivals.time_of(cell + back) != left - 1;
         ++i) {
      back = offset(static_cast<Direction>(i));
    }
  }
  path->front() = window.origin() + start;
  return steps;
}

}  // namespace

std::optional<double> NearSearch::find(const Terrain& terrain, Cell start, Cell goal,
                                       std::vector<Cell>* path) {
  const Cell apart = goal - start;
  const Window window{terrain.open, start + Cell{apart.row / 2, apart.col / 2}};
  const Cell from = start - window.origin();
  const Cell to = goal - window.origin();
  const double via_link = least_cost_via_link(terrain, start, goal);
  if (!kTileShape.contains(from) || !kTileShape.contains(to) ||
      via_link < fewest_steps(apart, terrain.moves()) * terrain.costs.least()) {
    return std::nullopt;
  }
  const auto cost = terrain.has_unit_steps() ? find_by_wave(window, from, to, path)
                                             : find_by_cells(terrain, window, from, to, path);
  return cost <= via_link ? cost : std::nullopt;
}

std::optional<double> NearSearch::find_by_cells(const Terrain& terrain, const Window& window,
                                                Cell start, Cell goal, std::vector<Cell>* path) {
  const Metric<double> metric = wide_metric_for(terrain, false);
  if (!by_cells_.run(metric, window, start, goal, kNoPath)) return std::nullopt;
  if (!has_cell(by_cells_.labelled(), goal)) return kNoPath;
  if (path != nullptr) {
    const auto before = [&](Cell cell) { return cell - offset(by_cells_.came_by(cell)); };
    std::size_t count = 1;
    for (Cell cell = goal; cell != start; cell = before(cell)) ++count;
    path->resize(count);
    for (Cell cell = goal; count > 0; cell = before(cell))
      (*path)[--count] = window.origin() + cell;
  }
  return distance_between(metric, by_cells_.label(goal), goal - start);
}

template <class Distance>
std::vector<Reached> NearSearch::list(const RowBits& cells, Cell origin, Distance distance) {
  listed_.resize(kTileCells);
  Reached* end = listed_.data();
  for (int row = 0; row < kTileSide; ++row) {
    for (std::uint32_t cols = cells[row]; cols != 0; cols &= cols - 1) {
      const Cell cell{row, std::countr_zero(cols)};
      *end++ = {origin + cell, static_cast<double>(distance(cell))};
    }
  }
  return {listed_.data(), end};
}

std::optional<std::vector<Reached>> NearSearch::range(const Terrain& terrain, Cell source,
                                                      double limit, bool reverse) {
  if (limit < 0 || limit > Window::kReach * terrain.costs.greatest()) return std::nullopt;
  const double via_link = reverse ? least_cost_via_link(terrain, std::nullopt, source)
                                  : least_cost_via_link(terrain, source, std::nullopt);
  if (via_link <= limit + terrain.costs.least()) return std::nullopt;
  const Window window{terrain.open, source};
  const Cell local = source - window.origin();
  if (terrain.has_unit_steps()) {
    const std::int32_t steps = steps_within(limit);
    Arrivals arrivals;
    flood_lone_tile(window.words(), {&local, 1}, std::nullopt, steps, arrivals);
    return list(cells_within(arrivals, local, steps), window.origin(),
                [&](Cell cell) { return arrivals.time_of(cell); });
  }
  const Metric<double> metric = wide_metric_for(terrain, reverse);
  if (!by_cells_.run(metric, window, local, std::nullopt, cutoff_for(metric, limit)))
    return std::nullopt;
  return list(by_cells_.labelled(), window.origin(),
              [&](Cell cell) { return distance_of(metric, by_cells_.label(cell)); });
}

}  // namespace leewave::detail

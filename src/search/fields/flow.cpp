// Flow fields, worked out from the distances alone.
//
// A cell's distance is the least, over the steps that it allows, of the step's cost plus the
// distance at its other end. So a step that gives that least sum lies on a shortest way, and since
// it also goes strictly downhill, following such steps ends at a source.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "grid/terrain.hpp"
#include "kernels/slopes.hpp"
#include "leewave/field.hpp"
#include "search/fields/distance_types.hpp"
#include "search/fields/sources.hpp"
#include "search/methods/walk_back.hpp"

namespace leewave {
namespace {

constexpr double kFar = kUnreachableAs<double>;

/// True unless `sum`, whose terms are about `size`, exceeds `distance` by more than rounding can.
bool sum_attains(double sum, double distance, double size, bool is_whole) {
  return distance != kFar && sum - distance <= detail::rounding_in(size, is_whole);
}

/// A way ends at a source unless another source offers it less. Of two on one cell, the first wins.
void mark_ends(std::span<const Cell> sources, const FieldOptions& options, bool is_whole,
               FlowField& flow) {
  for (auto i = static_cast<std::int32_t>(sources.size()) - 1; i >= 0; --i) {
    const std::size_t index = flow.shape.index(sources[i]);
    const double value = detail::start_value(options, i);
    if (!sum_attains(value, flow.distances[index], value, is_whole)) continue;
    flow.nearest[index] = i;
    flow.directions[index] = Direction::none;
  }
}

void direct_through_links(const detail::Terrain& terrain, bool is_whole, FlowField& flow) {
  using detail::Links;
  const auto distance = [&](Cell cell) { return flow.distances[flow.shape.index(cell)]; };
  for (const Links::Bundle& bundle : terrain.links.bundles()) {
    const auto cost_of = [&](Cell entered) { return bundle.length * terrain.costs.at(entered); };
    const Cell best = std::ranges::min(
        bundle.on(Links::near_side(flow.to_sources)), {},
        [&](Cell cell) { return distance(cell) + (flow.to_sources ? cost_of(cell) : 0); });
    for (const Cell cell : bundle.on(Links::far_side(flow.to_sources))) {
      const std::size_t index = flow.shape.index(cell);
      if (flow.nearest[index] >= 0 || distance(best) >= distance(cell)) continue;
      const double cost = cost_of(flow.to_sources ? best : cell);
      if (!sum_attains(distance(best) + cost, distance(cell), std::abs(distance(best)) + cost,
                       is_whole)) {
        continue;
      }
      flow.directions[index] = Direction::portal;
      flow.portal_steps.emplace_back(cell, best);
    }
  }
  std::ranges::sort(flow.portal_steps);
  const auto begin_alike = [](const auto& a, const auto& b) { return a.first == b.first; };
  flow.portal_steps.erase(std::ranges::unique(flow.portal_steps, begin_alike).begin(),
                          flow.portal_steps.end());
}

/// Gives every cell its steepest step, or leaves it doubtful.
void direct_rows(const detail::Terrain& terrain, FlowField& flow) {
  const Shape shape = flow.shape;
  // Three rows of distances and then three of costs, each used in turn.
  const std::ptrdiff_t pitch = shape.cols + 1 + detail::kSlopeMargin;
  std::vector<double> window(6 * pitch, kFar);
  std::fill_n(window.begin() + (3 * pitch), 3 * pitch, 1.0);
  const auto distances = [&](std::int32_t row) { return &window[((row + 3) % 3 * pitch) + 1]; };
  const auto costs = [&](std::int32_t row) { return distances(row) + (3 * pitch); };
  const auto load = [&](std::int32_t row) {
    if (row == shape.rows) {
      std::fill_n(distances(row), shape.cols, kFar);
      return;
    }
    std::copy_n(&flow.distances[shape.index({row, 0})], shape.cols, distances(row));
    for (std::int32_t col = 0; col < shape.cols && !terrain.costs.empty(); ++col) {
      costs(row)[col] = terrain.costs.at({row, col});
    }
  };

  flow.directions.resize(shape.size() + detail::kSlopeMargin);
  load(0);
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    load(row + 1);
    detail::find_slopes({.distances = {distances(row - 1), distances(row), distances(row + 1)},
                         .costs = {costs(row - 1), costs(row), costs(row + 1)},
                         .cols = shape.cols,
                         .directions = static_cast<int>(terrain.steps().size()),
                         .diagonal_length = terrain.movement.diagonal_length(),
                         .to_sources = flow.to_sources},
                        &flow.directions[shape.index({row, 0})]);
  }
  flow.directions.resize(shape.size());
}

/// `downhill` is the way that the flow leads, which only `to_sources` is also the way of travel.
bool is_legal_slope(const detail::Terrain& terrain, const FlowField& flow, Cell cell,
                    Direction downhill) {
  return flow.to_sources ? terrain.can_step(cell, downhill)
                         : terrain.can_step(cell + offset(downhill), opposite(downhill));
}

Direction steepest_legal(const detail::Terrain& terrain, const FlowField& flow, Cell cell) {
  double least = kFar;
  Direction best = Direction::none;
  for (const Direction direction : terrain.steps()) {
    if (!is_legal_slope(terrain, flow, cell, direction)) continue;
    const Cell next = cell + offset(direction);
    const double there = flow.distances[flow.shape.index(next)];
    const double length = detail::length_of(direction, terrain.movement);
    const double sum = there + (length * terrain.costs.at(flow.to_sources ? next : cell));
    if (there >= flow.distances[flow.shape.index(cell)] || sum >= least) continue;
    least = sum;
    best = direction;
  }
  if (best == Direction::none) detail::refuse_lost_step(cell);
  return best;
}

/// Asks the rules about the doubtful cells, and where steps are barred, about every step.
void settle_doubts(const detail::Terrain& terrain, FlowField& flow) {
  Direction* const first = flow.directions.data();
  Direction* const end = first + flow.directions.size();
  for (Direction* at = first; !terrain.barred.empty() && at != end; ++at) {
    if (*at < Direction::portal && !is_legal_slope(terrain, flow, flow.shape.cell(at - first), *at))
      *at = detail::kDoubtfulSlope;
  }
  const auto next_doubt = [&](Direction* from) {
    return static_cast<Direction*>(
        std::memchr(from, static_cast<int>(detail::kDoubtfulSlope), end - from));
  };
  for (Direction* at = next_doubt(first); at != nullptr; at = next_doubt(at + 1)) {
    *at = steepest_legal(terrain, flow, flow.shape.cell(at - first));
  }
}

/// The next cell on the way from one that has a direction.
Cell downhill(const FlowField& flow, Cell cell) {
  const Direction direction = flow.directions[flow.shape.index(cell)];
  if (direction != Direction::portal) return cell + offset(direction);
  return std::ranges::lower_bound(flow.portal_steps, cell, {}, &std::pair<Cell, Cell>::first)
      ->second;
}

/// Hands each source's index up the ways that end at it.
void spread_nearest(FlowField& flow) {
  std::vector<std::size_t> way;
  for (Cell first; first.row < flow.shape.rows; ++first.row) {
    for (first.col = 0; first.col < flow.shape.cols; ++first.col) {
      Cell cell = first;
      std::size_t index = flow.shape.index(cell);
      while (flow.nearest[index] < 0 && flow.directions[index] != Direction::none) {
        way.push_back(index);
        cell = downhill(flow, cell);
        index = flow.shape.index(cell);
      }
      for (const std::size_t passed : way) flow.nearest[passed] = flow.nearest[index];
      way.clear();
    }
  }
}

}  // namespace

FlowField flow_field(const Grid& grid, std::span<const Cell> sources, const FieldOptions& options) {
  const detail::Terrain& terrain = grid.terrain();
  FlowField flow{.shape = terrain.shape, .to_sources = options.to_sources};
  flow.distances.resize(flow.shape.size());
  field(grid, sources, flow.distances, options);
  direct_rows(terrain, flow);
  flow.nearest.assign(flow.shape.size(), -1);
  const bool is_whole = detail::has_whole_distances(terrain, options);
  mark_ends(sources, options, is_whole, flow);
  direct_through_links(terrain, is_whole, flow);
  settle_doubts(terrain, flow);
  if (sources.size() > 1) {
    spread_nearest(flow);
  } else {
    std::ranges::transform(flow.distances, flow.nearest.begin(),
                           [](double distance) { return distance == kFar ? -1 : 0; });
  }
  return flow;
}

Path FlowField::path(Cell cell) const {
  shape.require(cell, "cell");
  const double distance = distances[shape.index(cell)];
  if (std::isinf(distance)) return {};
  Path path{.status = PathStatus::found, .cells = {cell}};
  while (directions[shape.index(cell)] != Direction::none) {
    cell = downhill(*this, cell);
    path.cells.push_back(cell);
  }
  path.cost = distance - distances[shape.index(cell)];
  if (!to_sources) std::ranges::reverse(path.cells);
  return path;
}

}  // namespace leewave

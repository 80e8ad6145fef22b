// Flow fields, worked out from the distances alone.
//
// A cell's distance is the least, over the steps that it allows, of the step's cost plus the
// distance at its other end. So a step that gives that least sum lies on a shortest way, and since
// it also goes strictly downhill, following such steps ends at a source.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "grid/terrain.hpp"
#include "leewave/field.hpp"
#include "search/sources.hpp"
#include "search/walk_back.hpp"

namespace leewave {
namespace {

constexpr double kFar = kUnreachableAs<double>;
constexpr int kNoDirection = static_cast<int>(Direction::none);

/// True unless `sum`, whose terms are about `size`, exceeds `distance` by more than rounding can.
bool sum_attains(double sum, double distance, double size) {
  return distance != kFar && sum - distance <= 1e-13 * size;
}

/// A way ends at a source unless another source offers it less. Of two on one cell, the first wins.
void mark_ends(std::span<const Cell> sources, const FieldOptions& options, FlowField& flow) {
  for (auto i = static_cast<std::int32_t>(sources.size()) - 1; i >= 0; --i) {
    const std::size_t index = flow.shape.index(sources[i]);
    const double value = detail::start_value(options, i);
    if (sum_attains(value, flow.distances[index], std::abs(value))) flow.nearest[index] = i;
  }
}

void direct_through_portals(const detail::Terrain& terrain, FlowField& flow) {
  const auto distance = [&](Cell cell) { return flow.distances[flow.shape.index(cell)]; };
  for (const std::vector<Cell>& cells : terrain.portals.cells()) {
    if (cells.empty()) continue;
    const Cell best = std::ranges::min(cells, {}, [&](Cell cell) {
      return distance(cell) + (flow.to_sources ? terrain.costs.at(cell) : 0);
    });
    for (const Cell cell : cells) {
      const std::size_t index = flow.shape.index(cell);
      if (flow.nearest[index] >= 0 || distance(best) >= distance(cell)) continue;
      const double cost = terrain.costs.at(flow.to_sources ? best : cell);
      if (!sum_attains(distance(best) + cost, distance(cell), std::abs(distance(best)) + cost)) {
        continue;
      }
      flow.directions[index] = Direction::portal;
      flow.portal_steps.emplace_back(cell, best);
    }
  }
  std::ranges::sort(flow.portal_steps);
}

/// Gives a direction to each reached cell that has none and is no end, a row at a time.
class Slopes {
 public:
  Slopes(const detail::Terrain& terrain, FlowField& flow)
      : terrain_{&terrain},
        flow_{&flow},
        pitch_{flow.shape.cols + 2},
        window_(6 * pitch_, kFar),
        diagonal_{terrain.movement.diagonal_length()} {
    std::fill_n(window_.begin() + (3 * pitch_), 3 * pitch_, 1.0);
  }

  template <int kDirections>
  void direct_all() {
    load(0);
    for (std::int32_t row = 0; row < flow_->shape.rows; ++row) {
      load(row + 1);
      const Rows rows{row_at(row - 1), row_at(row), row_at(row + 1)};
      const double* const end = rows[1].distances + flow_->shape.cols;
      const auto is_reached = [](double distance) { return distance != kFar; };
      for (const double* at = rows[1].distances; (at = std::find_if(at, end, is_reached)) != end;) {
        const auto count = static_cast<std::int32_t>(std::min(end - at, kStretchCells));
        direct_stretch<kDirections>(rows, {row, static_cast<std::int32_t>(at - rows[1].distances)},
                                    count);
        at += count;
      }
    }
  }

 private:
  /// The distances and the costs of one row. Each may be read one cell beyond either end.
  struct Row {
    double* distances;
    double* costs;
  };
  using Rows = std::array<Row, 3>;
  static constexpr std::ptrdiff_t kStretchCells = 64;
  using Stretch = std::array<double, kStretchCells>;

  Row row_at(std::int32_t row) {
    double* const distances = &window_[((row + 3) % 3 * pitch_) + 1];
    return {distances, distances + (3 * pitch_)};
  }

  void load(std::int32_t row) {
    const Shape shape = flow_->shape;
    const Row into = row_at(row);
    if (row == shape.rows) {
      std::fill_n(into.distances, shape.cols, kFar);
      return;
    }
    std::copy_n(&flow_->distances[shape.index({row, 0})], shape.cols, into.distances);
    for (std::int32_t col = 0; col < shape.cols && !terrain_->costs.empty(); ++col) {
      into.costs[col] = terrain_->costs.at({row, col});
    }
  }

  /// What the step costs, plus the distance at its end. Infinity unless it goes downhill.
  template <bool kToSources>
  double sum_along(Direction direction, const Rows& rows, std::int32_t col) const {
    const Row& there = rows[1 + offset(direction).row];
    const std::int32_t at = col + offset(direction).col;
    const double cost = kToSources ? there.costs[at] : rows[1].costs[col];
    const double uphill = there.distances[at] < rows[1].distances[col] ? 0 : kFar;
    return there.distances[at] + (is_diagonal(direction) ? diagonal_ * cost : cost) + uphill;
  }

  /// For each cell of a stretch, the direction with the least sum, legal or not; of equal ones, the
  /// first. The numbers are doubles, like the sums, so that the loop is vectorized.
  template <bool kToSources, int... kNumbers>
  Stretch find_steepest(Rows rows, std::int32_t first, std::int32_t count,
                        std::integer_sequence<int, kNumbers...> /*directions*/) const {
    Stretch steepest;
    for (std::int32_t i = 0; i < count; ++i) {
      double least = kFar;
      double best = kNoDirection;
      const auto consider = [&](int number) {
        const double sum = sum_along<kToSources>(static_cast<Direction>(number), rows, first + i);
        best = sum < least ? number : best;
        least = sum < least ? sum : least;
      };
      (consider(kNumbers), ...);
      steepest[i] = rows[1].distances[first + i] == kFar ? kNoDirection : best;
    }
    return steepest;
  }

  /// The steepest step is nearly always legal, so the rules are asked about that one alone first.
  template <int kDirections>
  void direct_stretch(const Rows rows, Cell first, std::int32_t count) {
    constexpr std::make_integer_sequence<int, kDirections> kNumbers;
    const Stretch steepest = flow_->to_sources
                                 ? find_steepest<true>(rows, first.col, count, kNumbers)
                                 : find_steepest<false>(rows, first.col, count, kNumbers);
    Direction* const directions = &flow_->directions[flow_->shape.index(first)];
    const std::int32_t* const nearest = &flow_->nearest[flow_->shape.index(first)];
    const int has_arrows = terrain_->has_arrows() ? 1 : 0;
    for (std::int32_t i = 0; i < count; ++i) {
      const std::int32_t col = first.col + i;
      if (nearest[i] >= 0 || directions[i] != Direction::none) continue;
      const auto number = static_cast<int>(steepest[i]);
      int doubts = has_arrows | (number == kNoDirection ? 1 : 0);
      if constexpr (kDirections == 8) {
        // Cells that were reached are open, so a step past two of them cuts no corner.
        const Cell step = offset(static_cast<Direction>(number));
        const double beside = rows[1 + step.row].distances[col] + rows[1].distances[col + step.col];
        doubts |= beside == kFar ? 1 : 0;
      }
      // Without branches, since walls and open cells alternate at random.
      const int is_reached = rows[1].distances[col] != kFar ? 1 : 0;
      directions[i] = static_cast<Direction>(number);
      if ((doubts & is_reached) != 0) directions[i] = steepest_legal(rows, {first.row, col});
    }
  }

  Direction steepest_legal(const Rows& rows, Cell cell) const {
    double least = kFar;
    Direction best = Direction::none;
    for (int number = 0; number < terrain_->directions(); ++number) {
      const auto direction = static_cast<Direction>(number);
      const double sum = flow_->to_sources ? sum_along<true>(direction, rows, cell.col)
                                           : sum_along<false>(direction, rows, cell.col);
      if (sum >= least || !is_legal(cell, direction)) continue;
      least = sum;
      best = direction;
    }
    if (best == Direction::none) detail::refuse_lost_step(cell);
    return best;
  }

  bool is_legal(Cell cell, Direction downhill) const {
    return flow_->to_sources ? terrain_->can_step(cell, downhill)
                             : terrain_->can_step(cell + offset(downhill), opposite(downhill));
  }

  const detail::Terrain* terrain_;
  FlowField* flow_;
  std::ptrdiff_t pitch_;
  /// Three rows of distances and then three of costs, each used in turn.
  std::vector<double> window_;
  double diagonal_;
};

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
  flow.directions.assign(flow.shape.size(), Direction::none);
  flow.nearest.assign(flow.shape.size(), -1);
  mark_ends(sources, options, flow);
  direct_through_portals(terrain, flow);
  if (Slopes slopes{terrain, flow}; terrain.has_diagonals()) {
    slopes.direct_all<8>();
  } else {
    slopes.direct_all<4>();
  }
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

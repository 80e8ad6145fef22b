#include "search/methods/units.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "kernels/sweep/sweep.hpp"
#include "kernels/wave/wave.hpp"

namespace leewave::detail {
namespace {

constexpr std::int64_t kDiagonalInverse = 985;
static_assert(kDiagonalUnits * kDiagonalInverse % kStraightUnits == 1);

constexpr double kIntegerRoom = kSweepUnreached<std::int32_t> / 2.0;

double longest_step(const Terrain& terrain) {
  return terrain.movement.has_whole_lengths() ? 1 : kDiagonalUnits;
}

bool steps_fit_integers(const Terrain& terrain) {
  const double greatest_estimate =
      terrain.costs.least() * (terrain.shape.rows + terrain.shape.cols);
  const double dearest_step = terrain.costs.greatest() * std::max(1.0, terrain.links.longest());
  return !terrain.has_fractions() &&
         std::max(dearest_step, greatest_estimate) * longest_step(terrain) < kIntegerRoom;
}

bool are_whole_within(std::span<const double> values, double least, double greatest) {
  return std::ranges::all_of(values, [&](double value) {
    return value == std::floor(value) && value >= least && value <= greatest;
  });
}

double length_of(std::int64_t straights, std::int64_t diagonals) {
  return static_cast<double>(straights) + (static_cast<double>(diagonals) * std::numbers::sqrt2);
}

/// The remainder tells the number of diagonals, if there are fewer than kStraightUnits, so that √2
/// can be put back to the last digit.
double length_of(std::int64_t units) {
  const std::int64_t diagonals = units % kStraightUnits * kDiagonalInverse % kStraightUnits;
  return length_of((units - (diagonals * kDiagonalUnits)) / kStraightUnits, diagonals);
}

}  // namespace

bool fits_wave(const Terrain& terrain, std::span<const double> start_values) {
  return terrain.has_unit_steps() && !terrain.links.has_fractions() &&
         terrain.links.total_length() < kIntegerRoom / 2 &&
         are_whole_within(start_values, -kIntegerRoom, kIntegerRoom);
}

bool fits_integer_sweep(const Terrain& terrain, std::span<const double> start_values) {
  return (terrain.costs.whole() || terrain.costs.empty()) && steps_fit_integers(terrain) &&
         are_whole_within(start_values, 0, kIntegerRoom / longest_step(terrain));
}

template <class Label>
Metric<Label> metric_for(const Terrain& terrain, Method method, bool reverse) {
  Metric<Label> metric{.terrain = &terrain,
                       .reverse = reverse,
                       .is_whole = method == Method::wave || terrain.has_whole_steps()};
  metric.unreached = method == Method::wave ? kWaveUnreached : kSweepUnreached<Label>;
  if constexpr (!std::is_integral_v<Label>) {
    metric.diagonal = terrain.movement.diagonal_length();
  } else if (method != Method::wave && !terrain.movement.has_whole_lengths()) {
    metric.straight = kStraightUnits;
    metric.diagonal = kDiagonalUnits;
  }
  return metric;
}

Metric<double> wide_metric_for(const Terrain& terrain, bool reverse) {
  Metric<double> metric = metric_for<double>(terrain, Method::real_sweep, reverse);
  if (!terrain.movement.has_whole_lengths() && steps_fit_integers(terrain)) {
    metric.straight = kStraightUnits;
    metric.diagonal = kDiagonalUnits;
  }
  return metric;
}

template <class Label>
double distance_of(const Metric<Label>& metric, Label label) {
  if (label == metric.unreached) return std::numeric_limits<double>::infinity();
  return metric.straight == 1 ? label : length_of(static_cast<std::int64_t>(label));
}

double distance_in_units(std::int64_t units, Cell apart) {
  const std::int64_t diagonals = std::min(std::abs(apart.row), std::abs(apart.col));
  const std::int64_t straights = std::abs(std::abs(apart.row) - std::abs(apart.col));
  const bool is_direct = units == (straights * kStraightUnits) + (diagonals * kDiagonalUnits);
  return is_direct ? length_of(straights, diagonals) : length_of(units);
}

template <class Label>
Label cutoff_for(const Metric<Label>& metric, double limit) {
  double slack = std::abs(limit) * (metric.straight == 1 ? 1e-12 : 1e-7);
  // Whole distances need none, but the limit itself may have been rounded, as 0.3 m / 0.1 m is.
  if (metric.is_whole && std::abs(limit) < kExactLimit) slack = std::min(slack, 1e-9);
  const double label = (limit + slack) * metric.straight;
  if constexpr (std::is_integral_v<Label>) {
    return static_cast<Label>(
        std::clamp<double>(std::floor(label), -metric.unreached, metric.unreached - 1));
  } else {
    return std::min(label, std::numeric_limits<Label>::max());
  }
}

std::int32_t steps_within(double limit) {
  return cutoff_for(Metric<std::int32_t>{.unreached = kWaveUnreached, .is_whole = true}, limit);
}

template Metric<std::int32_t> metric_for(const Terrain&, Method, bool);
template Metric<double> metric_for(const Terrain&, Method, bool);
template double distance_of(const Metric<std::int32_t>&, std::int32_t);
template double distance_of(const Metric<double>&, double);
template std::int32_t cutoff_for(const Metric<std::int32_t>&, double);
template double cutoff_for(const Metric<double>&, double);

}  // namespace leewave::detail

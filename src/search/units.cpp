#include "search/units.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "kernels/sweep.hpp"
#include "kernels/wave.hpp"

namespace leewave::detail {
namespace {

constexpr std::int64_t kDiagonalInverse = 985;
static_assert(kDiagonalUnits * kDiagonalInverse % kStraightUnits == 1);

}  // namespace

Method choose_method(const Terrain& terrain, std::span<const double> start_values) {
  const auto all_whole_within = [&](double least, double greatest) {
    return std::ranges::all_of(start_values, [&](double value) {
      return value == std::floor(value) && value >= least && value <= greatest;
    });
  };
  constexpr double kRoom = kSweepUnreached<std::int32_t> / 2.0;
  if (terrain.has_unit_steps() && all_whole_within(-kRoom, kRoom)) return Method::wave;

  const double longest = terrain.movement.has_whole_lengths() ? 1 : kDiagonalUnits;
  const double greatest_estimate =
      terrain.costs.least() * (terrain.shape.rows + terrain.shape.cols);
  const bool fits = (terrain.costs.whole() || terrain.costs.empty()) &&
                    terrain.costs.greatest() * longest < kRoom &&
                    greatest_estimate * longest < kRoom && all_whole_within(0, kRoom / longest);
  return fits ? Method::integer_sweep : Method::real_sweep;
}

template <class Label>
Metric<Label> metric_for(const Terrain& terrain, Method method, bool reverse) {
  Metric<Label> metric{.terrain = &terrain, .reverse = reverse};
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
  if (!terrain.movement.has_whole_lengths() &&
      choose_method(terrain, {}) == Method::integer_sweep) {
    metric.straight = kStraightUnits;
    metric.diagonal = kDiagonalUnits;
  }
  return metric;
}

template <class Label>
double distance_of(const Metric<Label>& metric, Label label) {
  if (label == metric.unreached) return std::numeric_limits<double>::infinity();
  if (metric.straight == 1) return label;
  // The remainder tells the number of diagonals, so that √2 can be put back to the last digit.
  const auto units = static_cast<std::int64_t>(label);
  const std::int64_t diagonals = units * kDiagonalInverse % kStraightUnits;
  const std::int64_t straights = (units - (diagonals * kDiagonalUnits)) / kStraightUnits;
  return static_cast<double>(straights) + (static_cast<double>(diagonals) * std::numbers::sqrt2);
}

template <class Label>
Label cutoff_for(const Metric<Label>& metric, double limit) {
  const double slack = metric.straight == 1 ? 1e-12 : 1e-7;
  const double label = (limit + (std::abs(limit) * slack)) * metric.straight;
  if constexpr (std::is_integral_v<Label>) {
    return static_cast<Label>(
        std::clamp<double>(std::floor(label), -metric.unreached, metric.unreached - 1));
  } else {
    return std::min(label, std::numeric_limits<Label>::max());
  }
}

std::int32_t steps_within(double limit) {
  return cutoff_for(Metric<std::int32_t>{.unreached = kWaveUnreached}, limit);
}

template Metric<std::int32_t> metric_for(const Terrain&, Method, bool);
template Metric<double> metric_for(const Terrain&, Method, bool);
template double distance_of(const Metric<std::int32_t>&, std::int32_t);
template double distance_of(const Metric<double>&, double);
template std::int32_t cutoff_for(const Metric<std::int32_t>&, double);
template double cutoff_for(const Metric<double>&, double);

}  // namespace leewave::detail

// What a search's labels count.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <span>

#include "kernels/tile.hpp"
#include "search/methods/method.hpp"

namespace leewave::detail {

// Integer labels take 3363 / 2378 for √2, which is 4.4e-8 too much. That ranks two ways rightly
// unless their numbers of diagonal steps differ by 2378 or more.
inline constexpr std::int32_t kStraightUnits = 2378;
inline constexpr std::int32_t kDiagonalUnits = 3363;

/// The cost between two cells that no path joins.
inline constexpr double kNoPath = std::numeric_limits<double>::infinity();

/// True if the wave's labels can hold every distance from these starting values.
bool fits_wave(const Terrain& terrain, std::span<const double> start_values);
/// True if an integer sweep's labels can hold each step, and these starting values. Whether they
/// can hold the sums too is known only once it has run.
bool fits_integer_sweep(const Terrain& terrain, std::span<const double> start_values);

/// `method` is one whose labels have this type.
template <class Label>
Metric<Label> metric_for(const Terrain& terrain, Method method, bool reverse);

/// The distance that a label stands for; infinity if it is `unreached`.
template <class Label>
double distance_of(const Metric<Label>& metric, Label label);

/// The distance for `units` between two cells that lie `apart`. It must not depend on which search
/// found the way, so all of them come here, and none counts its own diagonals.
double distance_in_units(std::int64_t units, Cell apart);

/// The same for a label of any search.
template <class Label>
double distance_between(const Metric<Label>& metric, Label label, Cell apart) {
  if (metric.straight == 1 || label == metric.unreached) return distance_of(metric, label);
  return distance_in_units(static_cast<std::int64_t>(label), apart);
}

/// By how much rounding may part two sums of about `size` that should be equal.
inline double rounding_in(double size, bool is_whole) {
  return is_whole && std::abs(size) < kExactLimit ? 0 : std::abs(size) * 1e-13;
}

/// The highest label whose distance is within `limit`, allowing for rounding.
template <class Label>
Label cutoff_for(const Metric<Label>& metric, double limit);

/// The same for unit steps.
std::int32_t steps_within(double limit);

/// In doubles, which cannot overflow, but in the units of the integers where every step is a whole
/// number of those. Sums are then the same in any order.
Metric<double> wide_metric_for(const Terrain& terrain, bool reverse);

/// The estimate for a search that takes no links.
template <class Label>
Estimate<Label> estimate_for(const Metric<Label>& metric, const Box& goals) {
  const Terrain& terrain = *metric.terrain;
  const auto least = static_cast<Label>(terrain.costs.least());
  const Label extra = terrain.has_diagonals() ? metric.diagonal - metric.straight : metric.straight;
  return {.goals = goals, .straight = least * metric.straight, .extra = least * extra};
}

}  // namespace leewave::detail

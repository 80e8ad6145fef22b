// Which kernel searches a terrain, and what its labels count.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/tile.hpp"

namespace leewave::detail {

// Integer labels take 3363 / 2378 for √2, which is 4.4e-8 too much. That ranks two ways rightly
// unless their numbers of diagonal steps differ by 2378 or more.
inline constexpr std::int32_t kStraightUnits = 2378;
inline constexpr std::int32_t kDiagonalUnits = 3363;

enum class Method : std::uint8_t { wave, integer_sweep, real_sweep };

/// The fastest method that can hold the terrain's steps and these starting values. Whether an
/// integer sweep can hold their sums too is known only once it has run.
Method choose_method(const Terrain& terrain, std::span<const double> start_values);

/// `method` is one whose labels have this type.
template <class Label>
Metric<Label> metric_for(const Terrain& terrain, Method method, bool reverse);

/// The distance that a label stands for; infinity if it is `unreached`.
template <class Label>
double distance_of(const Metric<Label>& metric, Label label);

/// The highest label whose distance is within `limit`, allowing for rounding.
template <class Label>
Label cutoff_for(const Metric<Label>& metric, double limit);

}  // namespace leewave::detail

// How far the search may trust its sums.
//
// A double holds every whole number up to 2^53, so a route of whole costs that is no dearer is
// added up exactly, and is compared with no slack. Bounds take differences and halves, and may pass
// through larger numbers on the way, so they give up whatever they could have gained by rounding.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace leewave::detail {

inline constexpr double kMostExact = 0x1p53;

/// The most that a sum of so many terms can be off, if they are multiples of `grain`, which is a
/// power of two or 0, and no partial sum is larger than `size`.
constexpr double rounding_error(double size, std::size_t terms, double grain) {
  if (size < kMostExact * grain) return 0;
  return size * static_cast<double>(terms) * std::numeric_limits<double>::epsilon();
}

/// Makes a bound safe, for whole costs. With fractions, the slack of `tie_width` stands in for
/// this.
struct BoundRounding {
  /// As for rounding_error; infinity leaves every bound as it is.
  double grain = std::numeric_limits<double>::infinity();
  std::size_t terms = 0;
  /// The most by which a partial sum can be larger than the result.
  double excess = 0;

  double lowered(double bound) const {
    return std::isinf(bound) ? bound
                             : bound - rounding_error(std::abs(bound) + excess, terms, grain);
  }
};

/// Costs this close to `cost` are equal to it but for rounding. Unless the doubles there lie too
/// far apart to tell, that is far less than a unit.
inline double tie_width(double cost, bool whole_costs) {
  constexpr double kUsualShare = 1e-10;
  constexpr double kLeastShare = 0x1p-53;
  constexpr double kWidest = 1e-3;
  const double size = std::abs(cost);
  if (size > 2 * kMostExact) return size * kUsualShare;
  return whole_costs ? 0 : std::min(size * kUsualShare, std::max(kWidest, size * kLeastShare));
}

}  // namespace leewave::detail

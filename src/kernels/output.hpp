// Turns labels into the distances of the caller's array.
#pragma once

#include <cstddef>
#include <limits>

#include "bits/bit_plane.hpp"
#include "leewave/field.hpp"

namespace leewave::detail {

/// A rectangle within a row-major array of distances.
struct Patch {
  Distances array;
  std::size_t first = 0;
  std::size_t stride = 0;
  Shape shape;
};

/// How to read a search's labels.
template <class Label>
struct Reading {
  /// Higher labels count as not reached.
  Label cutoff = 0;
  /// The label of a distance of 1.
  Label unit = 1;
};

/// The least and the greatest of some distances, and of zero.
struct Extremes {
  double least = 0;
  double greatest = 0;
};

/// Tiles that lie side by side are written together, for the reason that WaveWriter gives.
inline constexpr int kTilesInRun = 4;

/// The labels of at most that many, each in block order.
template <class Label>
using TileRun = std::span<const Label* const>;

/// Writes their labels into `patch`. Widens `extremes` to take them in:
/// one that does not fit the array's type is written as something else.
void write_labels(TileRun<std::int32_t> tiles, const Reading<std::int32_t>& reading,
                  const Patch& patch, Extremes& extremes);
void write_labels(TileRun<double> tiles, const Reading<double>& reading, const Patch& patch,
                  Extremes& extremes);

/// The same for a whole array of distances.
void write_distances(std::span<const std::int32_t> distances, const Distances& out,
                     Extremes& extremes);

void write_unreached(const Patch& patch);

}  // namespace leewave::detail

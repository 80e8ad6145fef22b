// Turns labels into the distances of the caller's array.
#pragma once

#include <cstddef>
#include <limits>

#include "kernels/arrivals.hpp"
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
  bool in_block_order = false;
  /// Higher labels count as not reached.
  Label cutoff = 0;
  /// The label of a distance of 1.
  Label unit = 1;
};

/// The least and the greatest of some distances, and of zero.
struct Extent {
  double least = 0;
  double greatest = 0;
};

/// Where a grid's width is a power of two, all rows of a tile compete for the same few places in
/// the processor's cache. So several tiles are written together, a row of each in turn.
inline constexpr int kTilesInRun = 4;
inline constexpr int kTilesInBatch = 8;

/// A tile's labels, and how far apart their rows are unless they are in block order.
template <class Label>
struct TileLabels {
  const Label* labels;
  std::ptrdiff_t stride;
};

/// Tiles that lie side by side: at most kTilesInRun.
template <class Label>
using TileRun = std::span<const TileLabels<Label>>;

/// Writes their labels into `patch`, which may be where they are. Widens `extent` to take them in:
/// one that does not fit the array's type is written as something else.
void write_labels(TileRun<std::int32_t> tiles, const Reading<std::int32_t>& reading,
                  const Patch& patch, Extent& extent);
void write_labels(TileRun<double> tiles, const Reading<double>& reading, const Patch& patch,
                  Extent& extent);

/// The same for a whole array of distances.
void write_distances(std::span<const std::int32_t> distances, const Distances& out, Extent& extent);

void write_unreached(const Patch& patch);

struct TileArrivals {
  Arrivals arrivals;
  Cell tile;
  /// If false, the field has labels for the tile already, and these only add to them.
  bool is_first;
};

/// For at most kTilesInBatch.
void write_arrivals(std::span<const TileArrivals> tiles, Shape shape, std::int32_t* field);

}  // namespace leewave::detail

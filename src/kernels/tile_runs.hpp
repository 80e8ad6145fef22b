// Writes a row-major field in runs of tiles.
#pragma once

#include <algorithm>

#include "kernels/output.hpp"

namespace leewave::detail {

/// The part of a field that `count` tiles cover, from `tile` to the right.
inline Patch patch_of(Shape shape, const Distances& field, Cell tile, std::int32_t count) {
  const Cell origin = origin_of(tile);
  return {field,
          shape.index(origin),
          static_cast<std::size_t>(shape.cols),
          {std::min(kTileSide, shape.rows - origin.row),
           std::min(count * kTileSide, shape.cols - origin.col)}};
}

/// Calls `act(first, count)` for each run of at most `longest` tiles in a row that `belong`.
template <class Belongs, class Act>
void for_each_run(Shape tiles, std::int32_t longest, Belongs belongs, Act act) {
  for (Cell first; first.row < tiles.rows; ++first.row) {
    for (first.col = 0; first.col < tiles.cols;) {
      const std::int32_t most = std::min(longest, tiles.cols - first.col);
      std::int32_t count = 0;
      while (count < most && belongs(first + Cell{0, count})) ++count;
      if (count > 0) act(first, count);
      first.col += std::max(count, 1);
    }
  }
}

/// Writes each tile for which `labels_of(tile)` is not null.
template <class Label, class LabelsOf>
Extremes write_tiles(Shape shape, const Distances& field, const Reading<Label>& reading,
                     LabelsOf labels_of) {
  Extremes extremes;
  const auto has_labels = [&](Cell tile) { return labels_of(tile) != nullptr; };
  for_each_run(tiles_for(shape), kTilesInRun, has_labels, [&](Cell first, std::int32_t count) {
    std::array<const Label*, kTilesInRun> run{};
    for (std::int32_t i = 0; i < count; ++i) run[i] = labels_of(first + Cell{0, i});
    write_labels(std::span{run}.first(count), reading, patch_of(shape, field, first, count),
                 extremes);
  });
  return extremes;
}

inline void write_unreached(std::span<std::int32_t> field) {
  write_unreached({field, 0, 0, {1, static_cast<std::int32_t>(field.size())}});
}

template <class IsUnreached>
void write_unreached_tiles(Shape shape, const Distances& field, IsUnreached is_unreached) {
  for_each_run(tiles_for(shape), shape.cols, is_unreached, [&](Cell first, std::int32_t count) {
    write_unreached(patch_of(shape, field, first, count));
  });
}

}  // namespace leewave::detail

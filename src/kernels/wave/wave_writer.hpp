// Writes the Arrivals of a wave into a row-major field, as they come.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kernels/wave/arrivals.hpp"

namespace leewave::detail {

class WaveWriter {
 public:
  /// Where a grid's width is a power of two, all rows of a tile compete for the same few places in
  /// the processor's cache. So this many tiles are written together, a row of each in turn.
  static constexpr std::size_t kBatch = 8;

  struct Pending {
    Arrivals arrivals;
    Cell tile;
    /// If false, the field has labels for the tile already, and keeps those that are lower.
    bool is_first;
  };

  struct Field {
    Shape shape;
    std::span<std::int32_t> labels;
    /// Higher labels are written as unreached.
    std::int32_t cutoff = kWaveUnreached - 1;
  };

  void begin(const Field& field) {
    field_ = field;
    tiles_ = tiles_for(field.shape);
    written_.assign(tiles_.size(), 0);
    count_ = 0;
  }

  /// To be filled before each `add`.
  Arrivals& next() { return batch_[count_].arrivals; }

  void add(Cell tile) {
    batch_[count_].tile = tile;
    batch_[count_].is_first = std::exchange(written_[tiles_.index(tile)], 1) == 0;
    if (++count_ == kBatch) write_batch();
  }

  /// Writes what is pending, and the tiles that were never added.
  void finish();

 private:
  void write_batch();

  Field field_;
  Shape tiles_;
  std::vector<std::uint8_t> written_;
  std::size_t count_ = 0;
  std::array<Pending, kBatch> batch_;
};

}  // namespace leewave::detail

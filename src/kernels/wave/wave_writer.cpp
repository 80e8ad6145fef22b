#include "kernels/wave/wave_writer.hpp"

#include <algorithm>

#include "bits/dispatch.hpp"
#include "kernels/tile_runs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/wave_writer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/wave/arrivals-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

/// Writes the first `count` lanes of `labels`, or all that there are.
HWY_INLINE void write_lanes(Vector<std::int32_t> labels, int count, bool is_first,
                            std::int32_t* out) {
  const Tag<std::int32_t> d;
  if (count >= kWordLanes) {
    hn::StoreU(is_first ? labels : hn::Min(labels, hn::LoadU(d, out)), d, out);
  } else if constexpr (HWY_MAX_BYTES >= 64 && !HWY_MEM_OPS_MIGHT_FAULT) {
    const auto inside = hn::FirstN(d, count);
    hn::BlendedStore(is_first ? labels : hn::Min(labels, hn::MaskedLoad(inside, d, out)), inside, d,
                     out);
  } else {
    alignas(64) std::array<std::int32_t, kWordLanes> lanes;
    hn::Store(labels, d, lanes.data());
    for (int i = 0; i < count; ++i) out[i] = is_first ? lanes[i] : std::min(out[i], lanes[i]);
  }
}

struct WholeTile {
  WaveLabels found;
  std::int32_t* corner;
};

template <bool kAreFirst>
void write_whole_tiles(std::span<const WholeTile> tiles, std::ptrdiff_t stride) {
  for (int row = 0; row < kTileSide; ++row) {
    for (const auto [found, corner] : tiles) {
      std::int32_t* out = corner + (row * stride);
      HWY_UNROLL(8)
      for (int col = 0; col < kTileSide; col += kWordLanes) {
        write_lanes(found.row(row, col), kWordLanes, kAreFirst, out + col);
      }
    }
  }
}

/// For a tile of which only `part` lies in the grid.
HWY_INLINE void write_cut_tile(const WaveLabels found, bool is_first, Shape part, std::int32_t* out,
                               std::ptrdiff_t stride) {
  for (int col = 0; col < part.cols; col += kWordLanes) {
    for (int row = 0; row < part.rows; ++row) {
      write_lanes(found.row(row, col), part.cols - col, is_first, out + (row * stride) + col);
    }
  }
}

}  // namespace

void write_pending(std::span<const WaveWriter::Pending> batch, const WaveWriter::Field& field) {
  const Shape shape = field.shape;
  for (const bool are_first : {true, false}) {
    std::array<WholeTile, WaveWriter::kBatch> whole;
    std::size_t count = 0;
    for (const auto& [arrivals, tile, is_first] : batch) {
      const Cell origin = origin_of(tile);
      const Shape part{std::min(kTileSide, shape.rows - origin.row),
                       std::min(kTileSide, shape.cols - origin.col)};
      whole[count] = {WaveLabels{arrivals, field.cutoff}, &field.labels[shape.index(origin)]};
      if (part == kTileShape) {
        count += is_first == are_first ? 1 : 0;
      } else if (is_first == are_first) {
        write_cut_tile(whole[count].found, is_first, part, whole[count].corner, shape.cols);
      }
    }
    if (count == 0) continue;
    (are_first ? write_whole_tiles<true> : write_whole_tiles<false>)({whole.data(), count},
                                                                     shape.cols);
  }
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(write_pending);

void WaveWriter::write_batch() {
  LEEWAVE_DISPATCH(write_pending)({batch_.data(), std::exchange(count_, 0)}, field_);
}

void WaveWriter::finish() {
  write_batch();
  write_unreached_tiles(field_.shape, field_.labels,
                        [&](Cell tile) { return written_[tiles_.index(tile)] == 0; });
}

}  // namespace leewave::detail
#endif

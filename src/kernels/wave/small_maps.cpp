#include "kernels/wave/small_maps.hpp"

#include <algorithm>

#include "bits/dispatch.hpp"
#include "kernels/wave/wave.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/small_maps.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/packing-inl.hpp"
#include "kernels/wave/ticks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

/// As many as the registers hold.
constexpr int kTiles = kWordLanes >= 16 ? 2 : 1;

/// Tiles that are shared by maps of at most `kSide` cells a side: one of 32 each, or four of 16.
template <int kSide>
class SharedTiles {
 public:
  static constexpr int kMapsPerTile = (kTileSide / kSide) * (kTileSide / kSide);
  static constexpr int kMaps = kTiles * kMapsPerTile;

  HWY_INLINE bool add(int map, Shape shape, const std::uint8_t* mask, Mask meaning, Cell source) {
    if (!shape.contains(source) || mask[shape.index(source)] != (meaning == Mask::walls ? 0 : 1)) {
      return false;
    }
    const int first = map / kMapsPerTile * kTileSide;
    const Cell corner = corner_of(map % kMapsPerTile);
    sources_[first + split_order(corner.col + source.col)] |= 1U << (corner.row + source.row);
    return pack_columns<kSide>(shape, mask, meaning,
                               &open_[corner.row / kSide][first + corner.col]);
  }

  HWY_INLINE void flood(int maps, Shape shape, std::int32_t* out,
                        std::span<const std::uint8_t> next_masks) {
    Bits<kTiles> open = split_columns<kTiles>(open_[0].data());
    if constexpr (kMapsPerTile > 1) {
      const Bits<kTiles> lower = split_columns<kTiles>(open_[1].data());
      for (std::size_t i = 0; i < open.size(); ++i) {
        open[i] = hn::Or(open[i], hn::ShiftLeft<kSide>(lower[i]));
      }
    }
    const auto write = [&](const WaveLabels& found, int tile, bool is_first) {
      for (int i = 0, map = tile * kMapsPerTile; i < kMapsPerTile && map < maps; ++i, ++map) {
        write_map(found, corner_of(i), shape, is_first, out + (map * shape.size()));
      }
    };
    // The wave leaves memory idle, so each tick fetches a little of what comes after it.
    const auto joining = [&, last = (maps * shape.size()) - 1](std::size_t tick) {
      constexpr std::size_t kLines = kTiles + (kTileSide / kSide);  // of 16 values
      for (std::size_t line = 0; line < kLines; ++line) {
        hwy::Prefetch(out + std::min(((tick * kLines) + line) * 16, last));
      }
      hwy::Prefetch(&next_masks[std::min(tick * 64, next_masks.size() - 1)]);
      return tick == 0 ? sources_.data() : kNobody.data();
    };
    run_wave<kSide, kTiles>(open, 0, joining, [](int) { return false; }, write);
  }

 private:
  using Columns = std::array<std::uint32_t, std::size_t{kTiles} * kTileSide>;

  static constexpr Cell corner_of(int map) { return {map / 2 * kSide, map % 2 * kSide}; }

  /// What spills over the end of a row is unreached, and the next row is written over it.
  static HWY_INLINE void write_map(const WaveLabels& found, Cell corner, Shape shape, bool is_first,
                                   std::int32_t* out) {
    const Tag<std::int32_t> d;
    for (int row = 0; row < shape.rows; ++row, out += shape.cols) {
      HWY_UNROLL(8)
      for (int col = 0; col < kSide; col += kWordLanes) {
        if (col >= shape.cols) break;
        const auto labels = found.row(corner.row + row, corner.col + col);
        hn::StoreU(is_first ? labels : hn::Min(labels, hn::LoadU(d, out + col)), d, out + col);
      }
    }
  }

  alignas(64) std::array<Columns, kTileSide / kSide> open_{};
  alignas(64) Columns sources_{};
};

template <int kSide>
HWY_INLINE bool flood_all(Shape shape, const std::uint8_t* masks, Mask meaning,
                          std::span<const Cell> sources, std::int32_t* out) {
  constexpr std::size_t kMaps = SharedTiles<kSide>::kMaps;
  const std::size_t cells = shape.size();
  for (std::size_t first = 0; first < sources.size(); first += kMaps) {
    const int maps = static_cast<int>(std::min(kMaps, sources.size() - first));
    SharedTiles<kSide> tile;
    for (int map = 0; map < maps; ++map) {
      const std::size_t index = first + map;
      if (!tile.add(map, shape, masks + (index * cells), meaning, sources[index])) return false;
    }
    const std::size_t next = std::min(((first + maps) * cells), (sources.size() * cells) - 1);
    tile.flood(maps, shape, out + (first * cells),
               {masks + next, std::min(kMaps * cells, (sources.size() * cells) - next)});
  }
  return true;
}

}  // namespace

bool flood_stack(Shape shape, const std::uint8_t* masks, Mask meaning,
                 std::span<const Cell> sources, std::int32_t* out) {
  constexpr int kHalf = kTileSide / 2;
  return shape.rows <= kHalf && shape.cols <= kHalf
             ? flood_all<kHalf>(shape, masks, meaning, sources, out)
             : flood_all<kTileSide>(shape, masks, meaning, sources, out);
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(flood_stack);

bool flood_small_maps(Shape shape, const std::uint8_t* masks, Mask meaning,
                      std::span<const Cell> sources, std::int32_t* out) {
  return LEEWAVE_DISPATCH(flood_stack)(shape, masks, meaning, sources, out);
}

}  // namespace leewave::detail
#endif

#include "kernels/small_maps.hpp"

#include <algorithm>

#include "kernels/dispatch.hpp"
#include "kernels/wave.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/small_maps.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/packing-inl.hpp"
#include "kernels/ripple-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

/// A tile that is shared by maps of at most `kSide` cells a side: one of 32, or four of 16.
template <int kSide>
class SharedTile {
 public:
  static constexpr int kMaps = (kTileSide / kSide) * (kTileSide / kSide);

  HWY_INLINE bool add(int map, Shape shape, const std::uint8_t* mask, Mask meaning, Cell source) {
    if (!shape.contains(source) || mask[shape.index(source)] != (meaning == Mask::walls ? 0 : 1)) {
      return false;
    }
    const Cell corner = corner_of(map);
    sources_[split_order(corner.col + source.col)] |= 1U << (corner.row + source.row);
    return pack_columns<kSide>(shape, mask, meaning, &open_[corner.row / kSide][corner.col]);
  }

  HWY_INLINE void flood(int maps, Shape shape, std::int32_t* out,
                        std::span<const std::uint8_t> next_masks) {
    alignas(64) static constexpr std::array<std::uint32_t, kTileSide> kNobody{};
    Bits open = split_columns(open_[0].data());
    if constexpr (kMaps > 1) {
      const Bits lower = split_columns(open_[1].data());
      for (std::size_t i = 0; i < open.size(); ++i) {
        open[i] = hn::Or(open[i], hn::ShiftLeft<kSide>(lower[i]));
      }
    }
    const auto write = [&](const WaveLabels& found, bool is_first) {
      for (int map = 0; map < maps; ++map) {
        write_map(found, corner_of(map), shape, is_first, out + (map * shape.size()));
      }
    };
    // The wave leaves memory idle, so each tick fetches a little of what comes after it.
    const auto joining = [&, last = (maps * shape.size()) - 1](std::size_t tick) {
      hwy::Prefetch(out + std::min(tick * 32, last));
      hwy::Prefetch(out + std::min((tick * 32) + 16, last));
      hwy::Prefetch(&next_masks[std::min(tick * 64, next_masks.size() - 1)]);
      return tick == 0 ? sources_.data() : kNobody.data();
    };
    run_wave<kSide>(open, 0, joining, [](int) { return false; }, write);
  }

 private:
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

  alignas(64) std::array<std::array<std::uint32_t, kTileSide>, kTileSide / kSide> open_{};
  alignas(64) std::array<std::uint32_t, kTileSide> sources_{};
};

template <int kSide>
HWY_INLINE bool flood_all(Shape shape, const std::uint8_t* masks, Mask meaning,
                          std::span<const Cell> sources, std::int32_t* out) {
  constexpr std::size_t kMaps = SharedTile<kSide>::kMaps;
  const std::size_t cells = shape.size();
  for (std::size_t first = 0; first < sources.size(); first += kMaps) {
    const int maps = static_cast<int>(std::min(kMaps, sources.size() - first));
    SharedTile<kSide> tile;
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

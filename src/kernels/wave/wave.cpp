// A visit gathers the tile's offers into a few seeds, finds the labels that follow from them, by a
// formula where one is exact and by running the wave elsewhere, and merges those into the tile.
#include "kernels/wave/wave.hpp"

#include <bit>
#include <cstdlib>
#include <span>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/wave.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/edges-inl.hpp"
#include "kernels/wave/no_detour-inl.hpp"
#include "kernels/wave/ticks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

using Label = std::int32_t;
using Labels = Vector<Label>;
using WaveTile = Tile<Label>;

/// Seeds that are this many ticks later than the first wait for another visit, and so do those
/// that are this many later than the tick at which the wave stands still.
constexpr int kSeedWindow = 128;
constexpr int kPatience = 16;

/// The seeds of one visit.
class Seeds {
 public:
  HWY_INLINE explicit Seeds(WaveTile& tile) {
    for (const int side : {kTop, kLeft}) {
      std::uint64_t left = troughs(tile, side) | std::uint64_t{troughs(tile, side + 1)}
                                                     << kTileSide;
      for (; left != 0; left &= left - 1) {
        const int index = std::countr_zero(left);
        const Cell cell = cell_on_side(side + (index >> kTileShift), index & (kTileSide - 1));
        add({cell.row, cell.col, tile.edge(side)[index]});
      }
    }
    for (const Seed<Label>& seed : tile.seeds) least_ = std::min(least_, seed.label);
  }

  std::span<const Seed<Label>> on_edges() const { return {on_edges_.data(), count_}; }
  Label least() const { return least_; }

 private:
  /// The fresh offers on a side that have no lower label beside them. The wave reaches the others
  /// from that neighbour, no later than they would join it.
  static HWY_INLINE std::uint32_t troughs(const WaveTile& tile, int side) {
    const Tag<Label> d;
    std::uint32_t rises = 0;
    std::uint32_t falls = 0;
    for (int i = 0; i < kTileSide; i += kWordLanes) {
      const Labels here = hn::Load(d, tile.edge(side) + i);
      const Labels next = hn::LoadU(d, tile.edge(side) + i + 1);
      rises |= bits_from_mask(d, hn::Lt(here, next)) << i;
      falls |= bits_from_mask(d, hn::Lt(next, here)) << i;
    }
    return tile.fresh[side] & ~(rises << 1) & ~(falls << 1 >> 1);
  }

  HWY_INLINE void add(Seed<Label> seed) {
    on_edges_[count_++] = seed;
    least_ = std::min(least_, seed.label);
  }

  std::array<Seed<Label>, kSides * kTileSide> on_edges_;
  std::size_t count_ = 0;
  Label least_ = kWaveUnreached;
};

template <class Found>
HWY_INLINE void merge_rows(WaveTile& tile, const Found& found) {
  const Tag<Label> d;
  const auto each_vector = [&](auto merge) {
    Label* labels = tile.labels;
    for (int row = 0; row < kTileSide; ++row, labels += kTileSide) {
      HWY_UNROLL(8)
      for (int col = 0; col < kTileSide; col += kWordLanes) {
        hn::Store(merge(found.row(row, col), labels + col), d, labels + col);
      }
    }
  };
  if (tile.written) {
    each_vector([&](Labels labels, const Label* old) { return hn::Min(labels, hn::Load(d, old)); });
  } else {
    each_vector([](Labels labels, const Label*) { return labels; });
  }
  tile.written = true;
}

template <int kSide, class Found>
HWY_INLINE void merge_side(const Estimate<Label>& estimate, WaveTile& tile, const Found& found,
                           Wakes<Label>& wakes) {
  const Tag<Label> d;
  constexpr int kAcross = (kSide & 1) * (kTileSide - 1);
  std::array<Labels, kTileSide / kWordLanes> next{};
  std::uint32_t taken = 0;
  std::uint32_t lowered = 0;
  for (int i = 0; i < kTileSide; i += kWordLanes) {
    const Labels labels = kSide < kLeft ? found.row(kAcross, i) : found.column(kAcross, i);
    const Labels known = hn::Load(d, tile.edge(kSide) + i);
    hn::Store(hn::Min(labels, known), d, tile.edge(kSide) + i);
    taken |= bits_from_mask(d, hn::Not(hn::Lt(known, labels))) << i;
    lowered |= bits_from_mask(d, hn::Lt(labels, known)) << i;
    next[i / kWordLanes] =
        hn::BitCast(d, hn::Add(hn::BitCast(WordTag{}, labels), hn::Set(WordTag{}, 1)));
  }
  tile.fresh[kSide] &= ~taken;

  WaveTile* neighbour = tile.beside[kSide];
  if (lowered == 0 || neighbour == nullptr) return;
  constexpr int kFacing = kSide ^ 1;
  const std::uint32_t improved =
      offer(*neighbour, kFacing, lowered & side_of(neighbour->open, kFacing),
            [&](int i) { return next[i / kWordLanes]; });
  if (improved == 0) return;
  wakes.beside[kSide] =
      std::min(wakes.beside[kSide], least_key(estimate, *neighbour, kFacing, improved));
}

template <class Found>
HWY_INLINE void merge(const Estimate<Label>& estimate, WaveTile& tile, const Found& found,
                      WaveWriter* writer, Wakes<Label>& wakes) {
  merge_side<kTop>(estimate, tile, found, wakes);
  merge_side<kBottom>(estimate, tile, found, wakes);
  merge_side<kLeft>(estimate, tile, found, wakes);
  merge_side<kRight>(estimate, tile, found, wakes);
  if (tile.labels != nullptr) merge_rows(tile, found);
  if (writer != nullptr) {
    found.copy_to(writer->next());
    writer->add(tile.position);
  }
}

/// Calls `act(tick, word, bit)` for each seed within the window.
template <class Act>
HWY_INLINE void for_each_joining(const WaveTile& tile, const Seeds& seeds, Act act) {
  for (const std::span<const Seed<Label>> list : {seeds.on_edges(), std::span{tile.seeds}}) {
    for (const Seed<Label>& seed : list) {
      const auto tick = static_cast<std::uint32_t>(seed.label) - seeds.least();
      if (tick < kSeedWindow) act(tick, split_order(seed.col), 1U << seed.row);
    }
  }
}

HWY_INLINE void spread_from(const Estimate<Label>& estimate, WaveTile& tile, const Seeds& seeds,
                            WaveScratch& scratch, Wakes<Label>& wakes) {
  std::uint64_t rounds_with_seeds = 0;
  for_each_joining(tile, seeds, [&](std::uint32_t tick, int word, std::uint32_t bit) {
    scratch.joining[tick][word] |= bit;
    rounds_with_seeds |= std::uint64_t{2} << ((tick + 3) / 4) >> 1;
  });
  const auto joining = [&](int tick) { return scratch.joining[tick].data(); };
  const auto waits = [&](int tick) {
    return (rounds_with_seeds >> (tick / 4) >> 1 & ((1U << (kPatience / 4)) - 1)) != 0;
  };

  const Label end = run_wave<kTileSide, 1>(
      split_columns<1>(tile.open), seeds.least(), joining, waits,
      [&](const WaveLabels& found, int, bool) {
        merge(estimate, tile, found, scratch.writer, wakes);
        for_each_joining(tile, seeds, [&](std::uint32_t tick, int word, std::uint32_t) {
          scratch.joining[tick][word] = 0;
        });
      });
  const std::int64_t last_taken =
      std::min<std::int64_t>(end, std::int64_t{seeds.least()} + kSeedWindow - 1);
  std::erase_if(tile.seeds, [&](const Seed<Label>& seed) { return seed.label <= last_taken; });
}

}  // namespace

Wakes<Label> visit_with_wave(const Estimate<Label>& estimate, WaveTile& tile,
                             WaveScratch& scratch) {
  Wakes<Label> wakes{{kWaveUnreached, kWaveUnreached, kWaveUnreached, kWaveUnreached},
                     kWaveUnreached};
  const Seeds seeds{tile};
  if (NoDetourLabels labels{tile.open}; labels.cover(seeds.on_edges(), tile.seeds, seeds.least())) {
    merge(estimate, tile, labels, scratch.writer, wakes);
    tile.seeds.clear();
  } else {
    spread_from(estimate, tile, seeds, scratch, wakes);
  }
  for (int side = 0; side < kSides; ++side) {
    if (tile.fresh[side] == 0) continue;
    wakes.own = std::min(wakes.own, least_key(estimate, tile, side, tile.fresh[side]));
  }
  return wakes;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(visit_with_wave);

WaveKernel wave_kernel() { return LEEWAVE_DISPATCH(visit_with_wave); }

}  // namespace leewave::detail
#endif

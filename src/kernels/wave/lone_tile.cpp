#include "kernels/wave/lone_tile.hpp"

#include <algorithm>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/lone_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/wave/ticks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Bits<1> bits_of(std::span<const Cell> cells) {
  const WordTag d;
  Bits<1> bits{};
  for (Words& words : bits) words = hn::Zero(d);
  for (const Cell cell : cells) {
    HWY_UNROLL(8)
    for (int i = 0; i < kTileVectors; ++i) {
      const auto is_its_word = mask_from_bits(d, 1U << split_order(cell.col) >> (i * kWordLanes));
      bits[i] = hn::Or(bits[i], hn::IfThenElseZero(is_its_word, hn::Set(d, 1U << cell.row)));
    }
  }
  return bits;
}

}  // namespace

bool flood_tile(const std::uint32_t* words, std::span<const Cell> sources, std::optional<Cell> goal,
                int steps, Arrivals& arrivals) {
  const Bits<1> open = split_columns<1>(words);
  Bits<1> reached = bits_of(sources);
  Clock<1> clock;
  const bool done = clock.run<kTileSide>(
      reached, open, goal ? bits_of({&*goal, 1}) : open, steps, [](int) { return kNobody.data(); },
      [](int) { return false; });
  clock.decode(reached, 0, arrivals);
  arrivals.base = 0;
  return done;
}

RowBits mark_within(const Arrivals& arrivals, Cell source, int steps) {
  const Tag<std::int32_t> d;
  const WaveLabels found{arrivals};
  RowBits within{};
  for (int row = std::max(source.row - steps, 0);
       row <= std::min(source.row + steps, kTileSide - 1); ++row) {
    std::uint32_t bits = 0;
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      bits |= bits_from_mask(d, hn::Lt(found.row(row, col), hn::Set(d, steps + 1))) << col;
    }
    within[row] = bits;
  }
  return within;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(flood_tile);
HWY_EXPORT(mark_within);

bool flood_lone_tile(const std::uint32_t* open, std::span<const Cell> sources,
                     std::optional<Cell> goal, int steps, Arrivals& arrivals) {
  return LEEWAVE_DISPATCH(flood_tile)(open, sources, goal, steps, arrivals);
}

RowBits cells_within(const Arrivals& arrivals, Cell source, int steps) {
  return LEEWAVE_DISPATCH(mark_within)(arrivals, source, steps);
}

}  // namespace leewave::detail
#endif

// A tick finds the reached cells of one colour from those of the other alone, since each has a
// reached neighbour. Tiles do not wait for each other within a tick, so their work overlaps in the
// processor. Times are recorded as in ticks-inl.hpp, but each colour counts only its own ticks.
#include "kernels/wave/lockstep.hpp"

#include <algorithm>
#include <bit>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wave/lockstep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/wave/arrivals-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Words load(const HalfTile& half, int i) { return hn::Load(WordTag{}, &half.words[i]); }

HWY_INLINE void store(Words words, HalfTile& half, int i) {
  hn::Store(words, WordTag{}, &half.words[i]);
}

HWY_INLINE Words reached_in(const Board& board, AwakeTile tile, int colour, int i) {
  return hn::Load(WordTag{}, board.reached[colour] + tile.start + i);
}

/// The cells beside those in the vector at `words`, which have the other colour. One is in the same
/// word and row. Its opposite is in the word to the left in `left_rows`, and else to the right.
HWY_INLINE Words neighbours(const std::uint32_t* words, std::ptrdiff_t band, Words left_rows) {
  const WordTag d;
  const Words here = hn::Load(d, words);
  // A load that is out of line is cheaper than a slide, unless it always spans two cache lines.
  const Words across =
      kWordLanes < kHalfTileWords
          ? select_bits(left_rows, hn::LoadU(d, words - 1), hn::LoadU(d, words + 1))
          : select_bits(left_rows, slide_in<1>(here, words[-1]),
                        slide_in<-1>(here, words[kWordLanes]));
  const Words rim = hn::Or3(here, hn::ShiftRight<kTileSide - 1>(hn::Load(d, words - band)),
                            hn::ShiftLeft<kTileSide - 1>(hn::Load(d, words + band)));
  return hn::Or(hn::Or3(rim, hn::Add(here, here), hn::ShiftRight<1>(here)), across);
}

HWY_INLINE void tick(const Board board, std::span<const AwakeTile> tiles, unsigned number) {
  const WordTag d;
  constexpr unsigned kTopPlane = 1U << 6;
  const std::size_t colour = number % 2;
  const std::size_t plane = std::countr_zero(((number / 2) + 1) | kTopPlane);
  const Words left_rows = hn::Set(d, colour == 0 ? board.even_rows : ~board.even_rows);
  const std::uint32_t* from = colour == 0 ? board.reached[1] : board.reached[0];
  std::uint32_t* to = colour == 0 ? board.reached[0] : board.reached[1];
  HWY_UNROLL(kWordLanes / 4)
  for (const auto [watch, start] : tiles) {
    HWY_UNROLL(4)
    for (int i = 0; i < kHalfTileWords; i += kWordLanes) {
      const Words reached = hn::And(neighbours(from + start + i, board.band, left_rows),
                                    load(watch->open[colour], i));
      const Words flipped = hn::Xor(reached, load(watch->planes[plane][colour], i));
      hn::Store(reached, d, to + start + i);
      store(flipped, watch->planes[plane][colour], i);
    }
  }
}

/// The cells from which a round can take the wave past a top corner, and past a bottom one.
constexpr auto kNearCorners = [] {
  std::array<HalfTile, 2> near{};
  for (int i = 0; i < kHalfTileWords; ++i) {
    const int col = 2 * std::min(i, kHalfTileWords - 1 - i);
    for (int row = 0; row + col + 2 <= kRoundTicks; ++row) {
      near[0].words[i] |= 1U << row;
      near[1].words[i] |= 1U << (kTileSide - 1 - row);
    }
  }
  return near;
}();

HWY_INLINE unsigned forecast(const Board& board, AwakeTile tile) {
  static_assert(kRoundTicks == kTileSide / 2, "each half of a tile is near one side");
  const WordTag d;
  // Each has a bit for each word.
  std::uint32_t top = 0;
  std::uint32_t bottom = 0;
  std::uint32_t top_corners = 0;
  std::uint32_t bottom_corners = 0;
  Words unreached = hn::Zero(d);
  HWY_UNROLL(4)
  for (int i = 0; i < kHalfTileWords; i += kWordLanes) {
    const Words front =
        hn::AndNot(load(tile.watch->behind_front, i), reached_in(board, tile, 1, i));
    const auto words_with = [&](Words cells) {
      return bits_from_mask(d, hn::Ne(hn::And(front, cells), hn::Zero(d))) << i;
    };
    top |= words_with(hn::Set(d, 0x0000FFFF));
    bottom |= words_with(hn::Set(d, 0xFFFF0000));
    top_corners |= words_with(load(kNearCorners[0], i));
    bottom_corners |= words_with(load(kNearCorners[1], i));
    unreached =
        hn::Or3(unreached, hn::Xor(load(tile.watch->open[0], i), reached_in(board, tile, 0, i)),
                hn::Xor(load(tile.watch->open[1], i), reached_in(board, tile, 1, i)));
  }
  const auto three = [](int row, std::uint32_t middle, std::uint32_t ends) {
    return (neighbour_bit({row, -1}) * static_cast<unsigned>((ends & 0xFF) != 0)) +
           (neighbour_bit({row, 0}) * static_cast<unsigned>(middle != 0)) +
           (neighbour_bit({row, 1}) * static_cast<unsigned>(ends > 0xFF));
  };
  return three(-1, top, top_corners) + three(0, top | bottom, top | bottom) +
         three(1, bottom, bottom_corners) +
         (kUnfinished * static_cast<unsigned>(!is_zero(unreached)));
}

/// For the `gained` cells of a colour, the ticks since the tile woke, as the bytes of Arrivals.
/// The planes count from the start of the flood, and only the lowest bits of that.
HWY_INLINE Octet times(const Watch& watch, int colour, int i, Words gained, unsigned first_pair,
                       unsigned end_pair) {
  const WordTag d;
  const auto bit_of = [&](unsigned number, int bit) {
    return hn::Set(d, 0U - (number >> bit & 1));
  };
  Octet octet{};
  Words binary = hn::Zero(d);
  HWY_UNROLL(8)
  for (int bit = 6; bit >= 0; --bit) {
    binary = hn::Xor(binary, load(watch.planes[bit][colour], i));
    octet[bit + 1] =
        select_bits(gained, hn::Xor(binary, bit_of(end_pair, bit)), bit_of(first_pair - 1, bit));
  }
  octet[0] = hn::Or(hn::Not(gained), bit_of(colour, 0));
  planes_to_bytes(octet);
  const Words woke = hn::Set(d, 0x01010101U * static_cast<std::uint8_t>(2 * first_pair));
  HWY_UNROLL(8)
  for (Words& bytes : octet) {
    bytes = by_bytes(bytes, woke, [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
  }
  return octet;
}

}  // namespace

bool wake_tile(const Board& board, const std::uint32_t* open, AwakeTile tile) {
  const WordTag d;
  const Words even_rows = hn::Set(d, board.even_rows);
  Words any = hn::Zero(d);
  for (int i = 0; i < kHalfTileWords; i += kWordLanes) {
    Words even;
    Words odd;
    hn::LoadInterleaved2(d, open + (std::ptrdiff_t{2} * i), even, odd);
    any = hn::Or3(any, even, odd);
    store(select_bits(even_rows, even, odd), tile.watch->open[0], i);
    store(select_bits(even_rows, odd, even), tile.watch->open[1], i);
    HWY_UNROLL(2)
    for (int colour = 0; colour < 2; ++colour) {
      store(reached_in(board, tile, colour, i), tile.watch->earlier[colour], i);
      HWY_UNROLL(8)
      for (Colours& plane : tile.watch->planes) store(hn::Zero(d), plane[colour], i);
    }
  }
  return !is_zero(any);
}

void run_round(const Board& shared, std::span<const AwakeTile> tiles, std::uint16_t* forecasts) {
  const Board board = shared;  // which no store can change
  HWY_UNROLL(1)
  for (unsigned done = 0; done < kRoundTicks; ++done) {
    if (done == kRoundTicks - 1) {
      for (const AwakeTile tile : tiles) {
        for (int i = 0; i < kHalfTileWords; i += kWordLanes) {
          store(reached_in(board, tile, 1, i), tile.watch->behind_front, i);
        }
      }
    }
    tick(board, tiles, (board.rounds * kRoundTicks) + done);
  }
  for (const AwakeTile tile : tiles) {
    forecasts[static_cast<std::size_t>(tile.start) / kHalfTileWords] = forecast(board, tile);
  }
}

bool read_tile(const Board& board, AwakeTile tile, std::int32_t woke_after, Arrivals& arrivals) {
  const WordTag d;
  constexpr unsigned kPairsOfTicks = kRoundTicks / 2;
  const auto gained = [&](int colour, int i) {
    return hn::AndNot(load(tile.watch->earlier[colour], i), reached_in(board, tile, colour, i));
  };
  Words any = hn::Zero(d);
  for (int i = 0; i < kHalfTileWords; i += kWordLanes)
    any = hn::Or3(any, gained(0, i), gained(1, i));
  if (is_zero(any)) return false;

  arrivals.base = (woke_after * kRoundTicks) + 1;
  HWY_UNROLL(1)
  for (int i = 0; i < kHalfTileWords; i += kWordLanes) {
    const auto times_of = [&](int colour) HWY_ATTR {
      return times(*tile.watch, colour, i, gained(colour, i), woke_after * kPairsOfTicks,
                   board.rounds * kPairsOfTicks);
    };
    // In odd rows, the colours have each other's columns.
    const int even_colour = (board.even_rows & 1) != 0 ? 0 : 1;
    Octet even = times_of(even_colour);
    Octet odd = times_of(1 - even_colour);
    HWY_UNROLL(4)
    for (int row = 1; row < 8; row += 2) {
      const Words moved = even[row];
      even[row] = odd[row];
      odd[row] = moved;
    }
    store_arrivals(even, odd, i, arrivals);
  }
  return true;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(wake_tile);
HWY_EXPORT(run_round);
HWY_EXPORT(read_tile);

LockstepKernels lockstep_kernels() {
  return {LEEWAVE_DISPATCH(wake_tile), LEEWAVE_DISPATCH(run_round), LEEWAVE_DISPATCH(read_tile)};
}

}  // namespace leewave::detail
#endif

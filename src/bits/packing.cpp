#include "bits/packing.hpp"

#include <algorithm>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/packing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/lanes-inl.hpp"
#include "bits/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

bool pack(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words) {
  return pack_columns(shape, mask, meaning, words);
}

void unpack(const std::uint32_t* HWY_RESTRICT words, int bit, std::size_t count,
            std::uint8_t* HWY_RESTRICT out) {
  for (std::size_t col = 0; col < count; ++col) out[col] = (words[col] >> bit) & 1U;
}

void find_exits(const BitPlane& open, Shape shape, std::uint8_t* HWY_RESTRICT out) {
  // Three rows take turns, each between two walls.
  const std::size_t cols = shape.cols;
  std::uint8_t* const rows = out + shape.size();
  const auto bytes = [&](std::int32_t row) { return rows + 1 + (((row + 3) % 3) * (cols + 1)); };
  const auto read = [&](std::int32_t row) {
    if (row < shape.rows) {
      unpack(open.band(row / kTileSide), row % kTileSide, cols, bytes(row));
    } else {
      std::fill_n(bytes(row), cols, 0);
    }
  };
  std::fill_n(rows, exits_size(shape) - shape.size(), 0);
  read(0);
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    read(row + 1);
    const std::uint8_t* above = bytes(row - 1);
    const std::uint8_t* left = bytes(row) - 1;
    const std::uint8_t* below = bytes(row + 1);
    std::uint8_t* HWY_RESTRICT exits = out + shape.index({row, 0});
    for (std::size_t col = 0; col < cols; ++col) {
      exits[col] = above[col] + (2 * below[col]) + (4 * left[col]) + (8 * left[col + 2]);
    }
  }
}

/// Pieces less islands is the Euler characteristic: each run of open cells down a column adds one,
/// and each stretch along which two runs lie side by side takes one away.
Texture measure(const std::uint32_t* words, std::size_t tiles) {
  const WordTag d;
  const auto runs = [](Words column) {
    return hn::PopulationCount(hn::AndNot(hn::ShiftLeft<1>(column), column));
  };
  Texture texture;
  for (const std::uint32_t* tile = words; tile != words + (tiles * kTileSide); tile += kTileSide) {
    // The three counts share a lane: 11 bits of cells, 10 of corners, and the pieces with a sign.
    Words counts = hn::Zero(d);
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      const Words here = hn::LoadU(d, tile + col);
      const Words right =
          slide_in<-1>(here, col + kWordLanes < kTileSide ? tile[col + kWordLanes] : 0);
      const Words both = hn::And(here, right);
      const Words one = hn::Xor(here, right);
      const Words corners = hn::PopulationCount(
          hn::Or(hn::And(both, hn::ShiftLeft<1>(one)), hn::And(one, hn::ShiftLeft<1>(both))));
      const Words pieces = hn::Sub(runs(here), runs(both));
      counts =
          hn::Add(counts, hn::Add(hn::PopulationCount(here),
                                  hn::Add(hn::ShiftLeft<11>(corners), hn::ShiftLeft<21>(pieces))));
    }
    const auto total = static_cast<std::int32_t>(hn::GetLane(hn::SumOfLanes(d, counts)));
    if (total != 0) texture.add({total & 0x7FF, std::max(total >> 21, 1), total >> 11 & 0x3FF});
  }
  return texture;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(pack);
HWY_EXPORT(unpack);
HWY_EXPORT(find_exits);
HWY_EXPORT(measure);

bool pack_band(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words) {
  return LEEWAVE_DISPATCH(pack)(shape, mask, meaning, words);
}

void unpack_row(const BitPlane& plane, std::int32_t row, std::span<std::uint8_t> out) {
  LEEWAVE_DISPATCH(unpack)(plane.band(row / kTileSide), row % kTileSide, out.size(), out.data());
}

void unpack_exits(const BitPlane& open, Shape shape, std::uint8_t* out) {
  LEEWAVE_DISPATCH(find_exits)(open, shape, out);
}

Texture measure_texture(const std::uint32_t* words, std::size_t tiles) {
  return LEEWAVE_DISPATCH(measure)(words, tiles);
}

}  // namespace leewave::detail
#endif

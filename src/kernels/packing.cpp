#include "kernels/packing.hpp"

#include <algorithm>

#include "kernels/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/packing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"
#include "kernels/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {

bool pack(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words) {
  return pack_columns(shape, mask, meaning, words);
}

void unpack(const std::uint32_t* HWY_RESTRICT words, int bit, std::size_t count,
            std::uint8_t* HWY_RESTRICT out) {
  for (std::size_t col = 0; col < count; ++col) out[col] = (words[col] >> bit) & 1U;
}

/// Pieces less islands is the Euler characteristic: each run of open cells down a column adds one,
/// and each stretch along which two runs lie side by side takes one away.
Texture measure(const std::uint32_t* words, std::size_t tiles) {
  const WordTag d;
  const auto runs = [](Words column) {
    return hn::PopulationCount(hn::AndNot(hn::ShiftLeft<1>(column), column));
  };
  const auto total = [&](Words counts) {
    return static_cast<std::int32_t>(hn::GetLane(hn::SumOfLanes(d, counts)));
  };
  Texture texture;
  std::array<std::uint32_t, kTileSide + 1> tile{};
  for (std::size_t i = 0; i < tiles; ++i) {
    std::copy_n(words + (i * kTileSide), kTileSide, tile.begin());
    Words cells = hn::Zero(d);
    Words pieces = hn::Zero(d);
    Words corners = hn::Zero(d);
    for (int col = 0; col < kTileSide; col += kWordLanes) {
      const Words here = hn::LoadU(d, &tile[col]);
      const Words right = hn::LoadU(d, &tile[col + 1]);
      const Words both = hn::And(here, right);
      const Words one = hn::Xor(here, right);
      cells = hn::Add(cells, hn::PopulationCount(here));
      pieces = hn::Add(pieces, hn::Sub(runs(here), runs(both)));
      corners = hn::Add(corners, hn::PopulationCount(hn::Or(hn::And(both, hn::ShiftLeft<1>(one)),
                                                            hn::And(one, hn::ShiftLeft<1>(both)))));
    }
    const std::int32_t open_cells = total(cells);
    if (open_cells > 0) texture.add({open_cells, std::max(total(pieces), 1), total(corners)});
  }
  return texture;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(pack);
HWY_EXPORT(unpack);
HWY_EXPORT(measure);

bool pack_band(Shape shape, const std::uint8_t* mask, Mask meaning, std::uint32_t* words) {
  return LEEWAVE_DISPATCH(pack)(shape, mask, meaning, words);
}

void unpack_row(const BitPlane& plane, std::int32_t row, std::span<std::uint8_t> out) {
  LEEWAVE_DISPATCH(unpack)(plane.band(row / kTileSide), row % kTileSide, out.size(), out.data());
}

Texture measure_texture(const std::uint32_t* words, std::size_t tiles) {
  return LEEWAVE_DISPATCH(measure)(words, tiles);
}

}  // namespace leewave::detail
#endif

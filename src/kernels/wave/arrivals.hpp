#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "bits/bit_plane.hpp"

namespace leewave::detail {

inline constexpr std::int32_t kWaveUnreached = std::numeric_limits<std::int32_t>::max();

/// When a wave arrived at each cell of a tile. Word `[row % 8][col]` holds, in byte `row / 8`, the
/// cell's label less `base`.
struct Arrivals {
  static constexpr std::int32_t kNever = 255;
  /// A wave, which takes four ticks at a time, needs new Arrivals after this one.
  static constexpr std::int32_t kLatest = 252;

  std::int32_t time_of(Cell local) const {
    return static_cast<std::uint8_t>(words[local.row & 7][local.col] >> (local.row & ~7));
  }

  alignas(64) std::array<std::array<std::uint32_t, kTileSide>, 8> words;
  std::int32_t base;
};

}  // namespace leewave::detail

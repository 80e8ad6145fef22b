// Lee's wave from many sources at once on a small map, with one source in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "leewave/cell.hpp"

namespace leewave::detail {

/// A row is one word, with a bit for each column:
///
///              source 0   source 1        source 15
///     row r  [ c31 .. c0 | c31 .. c0 | ... | c31 .. c0 ]
///
/// Four moves at cost 1 colour a map like a chessboard, so a distance's lowest bit is known. The
/// other bits are kept in planes, as a Gray code: one bit changes at each second step.
struct LaneWaves {
  static constexpr int kSources = 16;
  static constexpr int kCols = 32;
  static constexpr int kRows = 64;
  /// Enough for half the length of any path.
  static constexpr int kPlanes = 10;

  using Lanes = std::array<std::uint32_t, kSources>;

  /// How far each source is from each other one, as [to][from]; 0 where it does not get there.
  alignas(64) std::array<Lanes, kSources> distances;
  /// The cells that each wave reached, from row -1 on.
  alignas(64) std::array<Lanes, kRows + 2> reached;
  /// The bits of half of each reached cell's distance, in plain binary once the waves are done.
  alignas(64) std::array<std::array<Lanes, kRows>, kPlanes> planes;
  /// The cells that a wave goes on from, from row -1 on.
  std::array<std::uint32_t, kRows + 2> floor;
  int planes_used;
};

/// A byte for each cell. A wave enters no `wall`, and goes on from an `ending` only if it starts
/// there.
struct ByteMap {
  Shape shape;
  const std::uint8_t* cells;
  std::uint8_t wall;
  std::uint8_t ending;
};

/// Spreads a wave from each source, at least until it has reached all others.
void spread_lane_waves(const ByteMap& map, std::span<const Cell> sources, LaneWaves& out);

}  // namespace leewave::detail

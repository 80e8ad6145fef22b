// Fields on mazes with small costs, a cell at a time (R. B. Dial, "Shortest-path forest with
// topological ordering", 1969). It is to the sweep kernel what the CorridorQueue is to the wave.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "grid/terrain.hpp"

namespace leewave::detail {

class CorridorBuckets {
 public:
  /// True if it can flood `terrain` from its sources, and is likely to do so sooner than tiles.
  static bool suits(const Terrain& terrain);

  /// Writes every cell of `field`.
  void flood(const Terrain& terrain, std::span<const Cell> sources, std::span<std::int32_t> field);

  std::size_t memory() const { return bytes_of(costs_) + bytes_of(found_) + bytes_of(row_); }

 private:
  /// A cell's place in `costs_`, and in the field.
  struct Places {
    std::int32_t padded;
    std::int32_t plain;
  };

  struct Found {
    Places places;
    std::uint32_t cost;
  };

  /// More than the greatest cost.
  static constexpr int kBuckets = 16;

  void copy_costs(const Terrain& terrain);

  /// Row-major, within a border. Zero for walls, and for cells that already have their distance.
  std::vector<std::uint16_t> costs_;
  /// A ring, with a bucket for each distance that is still to come.
  std::array<std::vector<Places>, kBuckets> buckets_;
  std::vector<Found> found_;
  std::vector<std::uint8_t> row_;
};

}  // namespace leewave::detail

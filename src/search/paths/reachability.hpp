// Tells, without a search of the cells, that one cannot be reached from another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/terrain.hpp"
#include "leewave/regions.hpp"

namespace leewave::detail {

/// The regions within which every step can be undone, and the one-way steps between them.
class Reachability {
 public:
  explicit Reachability(const Terrain& terrain);

  /// Making one takes about as long as this many visits to tiles.
  static std::size_t setup_visits(const Terrain& terrain);

  /// True if both cells are open, and there is a path each way. With one-way steps, there may be
  /// even if it is false.
  bool joins(Cell a, Cell b) const;

  /// True if no path leads from any of `starts` to any of `goals`. False too if that takes more
  /// than `most_links` links between regions to tell.
  bool parts(std::span<const Cell> starts, std::span<const Cell> goals, std::size_t most_links);

 private:
  /// From one region's label to another's.
  using RegionLink = std::pair<std::int32_t, std::int32_t>;

  void link_around(const Terrain& terrain, Cell arrow);
  void reach(std::int32_t region);

  Regions regions_;
  /// Sorted.
  std::vector<RegionLink> links_;
  /// The regions that the last call of `parts` reached, in order and by label.
  std::vector<std::int32_t> reached_;
  std::vector<bool> is_reached_;
};

}  // namespace leewave::detail

// How a large agent that starts too near a wall gets to where it fits.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "grid/terrain.hpp"
#include "leewave/path.hpp"

namespace leewave::detail {

/// The shortest ways from a cell of the margin to an open one. They are those of a point, on a copy
/// of as much of the surroundings as they need, and take no link.
class MarginExits {
 public:
  MarginExits(const Terrain& terrain, Cell start);

  /// Where they end. Empty if there is no way out.
  std::span<const Cell> cells() const { return cells_; }

  /// The way to one of those.
  Path path_to(Cell exit, bool fewest_turns) const;

 private:
  /// False if a way that leaves `box` might be as short.
  bool find_within(const Terrain& terrain, const Box& box);

  Cell start_;
  Cell origin_;
  std::optional<Grid> surroundings_;
  std::vector<Cell> cells_;
};

}  // namespace leewave::detail

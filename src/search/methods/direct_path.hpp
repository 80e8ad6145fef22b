// Paths that make no detour, found without a search.
//
// Where every cell costs the same, no path is shorter than the best one on a grid without walls.
// So a path of that length is a shortest one, however it was found.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "search/methods/shortcuts.hpp"

namespace leewave::detail {

class DirectPath {
 public:
  /// The cost of such a path between two open cells, if one turns up near the straight line. If
  /// `path` is given, it then gets the cells. The terrain has no costs, and few links.
  std::optional<double> find(const Terrain& terrain, Cell start, Cell goal,
                             std::vector<Cell>* path);

  std::size_t memory() const { return bytes_of(stretches_, reached_, leg_); }

 private:
  /// The stretch of a band that was looked at, in steps from the top end's column.
  struct Stretch {
    std::int32_t first;
    std::int32_t end;
    std::size_t stored_at;
  };

  std::optional<double> take_links(const Terrain& terrain, Cell start, Cell goal,
                                   std::vector<Cell>* path);
  std::optional<double> walk(const Terrain& terrain, Cell start, Cell goal,
                             std::vector<Cell>* path);
  bool fill_staircases(const BitPlane& open, Cell top, Cell bottom);
  void trace_staircase(Cell top, Cell bottom, std::span<Cell> path, bool downward) const;

  std::vector<Stretch> stretches_;
  /// For each column of each stretch, the cells that a staircase from the top end reaches.
  std::vector<std::uint32_t> reached_;
  Shortcuts<double> shortcuts_;
  std::vector<Cell> leg_;
};

}  // namespace leewave::detail

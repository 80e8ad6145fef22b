#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/box.hpp"
#include "bits/bit_plane.hpp"

namespace leewave::detail {

/// A grid's portals, and where to find their cells.
class Portals {
 public:
  /// One cell of a portal.
  struct End {
    Cell cell;
    std::int32_t portal = 0;
  };

  bool empty() const { return cells_.empty(); }
  const std::vector<std::vector<Cell>>& cells() const { return cells_; }
  const Box& bounds() const { return bounds_; }

  /// In reading order.
  std::span<const End> ends_in(Cell tile) const {
    const auto found = by_tile_.find(tile);
    return found == by_tile_.end() ? std::span<const End>{} : found->second;
  }

  /// The index of the portal that `cell` belongs to, or -1.
  std::int32_t portal_at(Cell cell) const;

  /// Throws Error, and changes nothing, if a cell is repeated or already in a portal.
  void add(std::span<const Cell> cells);

 private:
  std::vector<std::vector<Cell>> cells_;
  std::map<Cell, std::vector<End>> by_tile_;
  Box bounds_;
};

}  // namespace leewave::detail

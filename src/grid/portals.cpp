#include "grid/portals.hpp"

#include <algorithm>

#include "leewave/error.hpp"

namespace leewave::detail {

std::int32_t Portals::portal_at(Cell cell) const {
  const std::span<const End> ends = ends_in(tile_of(cell));
  const auto found = std::ranges::lower_bound(ends, cell, {}, &End::cell);
  return found != ends.end() && found->cell == cell ? found->portal : -1;
}

void Portals::add(std::span<const Cell> cells) {
  std::vector<Cell> sorted{cells.begin(), cells.end()};
  std::ranges::sort(sorted);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (portal_at(sorted[i]) >= 0 || (i > 0 && sorted[i] == sorted[i - 1])) {
      throw Error{"cell " + to_string(sorted[i]) +
                  " is in a portal twice; list all the cells that are linked in one portal, once"};
    }
  }
  const auto portal = static_cast<std::int32_t>(cells_.size());
  cells_.emplace_back(cells.begin(), cells.end());
  for (const Cell cell : sorted) {
    std::vector<End>& ends = by_tile_[tile_of(cell)];
    ends.insert(std::ranges::lower_bound(ends, cell, {}, &End::cell), {cell, portal});
    bounds_.include(cell);
  }
}

}  // namespace leewave::detail

#pragma once

#include <span>
#include <vector>

#include "search/methods/tile_search.hpp"

namespace leewave::detail {

/// Writes the shortest path with the fewest straight runs from `start` to any nearest one of
/// `goals`. A link is a run of its own. The search has found a goal and settled its ties.
template <class Label>
void trace_fewest_turns(const TileSearch<Label>& search, Cell start, std::span<const Cell> goals,
                        std::vector<Cell>& cells);

}  // namespace leewave::detail

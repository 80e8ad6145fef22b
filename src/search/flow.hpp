#pragma once

#include <span>

#include "leewave/field.hpp"
#include "search/tile_search.hpp"

namespace leewave::detail {

/// Fills in the rest of `flow`, which has the distances of a search that has run to its end.
template <class Label>
void find_directions(const TileSearch<Label>& search, std::span<const Cell> sources,
                     const FieldOptions& options, FlowField& flow);

}  // namespace leewave::detail

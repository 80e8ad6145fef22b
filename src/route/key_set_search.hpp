// The best route through a level whose doors are wide, such as a river that needs a boat. A network
// would have a node for each of their cells, and an edge for each pair of those.
#pragma once

#include <optional>
#include <vector>

#include "route/techniques.hpp"

namespace leewave::detail {

/// For each set of keys, one distance field, on the grid with the doors open that they unlock. Its
/// sources are those keys, each at the cost of the best route that ends by fetching it, and it
/// gives that cost for each set with one key more. A walk may pass over a key without a word, as in
/// a Network.
///
/// It gives up after two sets for each lock cell.
/// Returns the steps, which are none if the level is unsolvable, or nothing if it cannot tell.
std::optional<std::vector<Step>> search_key_sets(const Rules& rules, const Techniques& techniques,
                                                 Budget& budget);

}  // namespace leewave::detail

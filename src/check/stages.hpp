// The order of progress through a level.
#pragma once

#include <vector>

#include "leewave/check.hpp"
#include "level/zones/game.hpp"

namespace leewave::detail {

/// Without the keys, doors and exits among `unreachable`.
std::vector<Stage> list_stages(const Game& game, const ZoneSet& unreachable);

}  // namespace leewave::detail

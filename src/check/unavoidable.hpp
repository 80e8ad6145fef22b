// Keys and doors that no win can do without, found without a search for each.
#pragma once

#include "level/zones/game.hpp"

namespace leewave::detail {

/// Zones that every win from `state` enters, though perhaps not all of them: what the goal names,
/// whatever lies on every way to such a zone, and the keys of such a door if it needs them all.
ZoneSet find_unavoidable(const Game& game, const GameState& state);

}  // namespace leewave::detail

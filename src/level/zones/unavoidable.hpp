// Keys and doors that no win can do without, found without a search for each.
#pragma once

#include "level/zones/game.hpp"

namespace leewave::detail {

/// Zones that every way from `state` to the aim enters, though perhaps not all: what the aim names,
/// whatever lies on every way to such a zone, and the keys of such a door if it needs them all.
ZoneSet find_unavoidable(const Game& game, const Aim& aim, const GameState& state);

}  // namespace leewave::detail

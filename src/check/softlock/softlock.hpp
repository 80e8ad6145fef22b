// Can a player who plays badly get stuck?
#pragma once

#include <optional>

#include "leewave/check.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {

/// A plan that ends in a lost state, if there is one. `win` is the search for the goal of `game`,
/// and has been asked only about the start, from which it is possible.
///
/// The search is over FreeAreas, poorest first. It picks up every key in range, except those that
/// can be missed while a trap lies ahead: to take one of those is a choice. If that takes long,
/// it takes turns with DeadEnds, which may prove that there is no such plan, and with bad play.
std::optional<ZonePlan> find_losing_plan(const Game& game, WinSearch& win);

/// The same plan, with as few keys picked up as it needs. Its end is then no less lost.
ZonePlan without_needless_keys(const Game& game, ZonePlan plan);

/// Such a plan as a designer should see it: without the keys and moves that play no part, as steps
/// that end with the one that loses, and with the reason.
Softlock present_softlock(const Game& game, WinSearch& win, ZonePlan plan);

}  // namespace leewave::detail

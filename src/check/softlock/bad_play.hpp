// Tries to bring about a dead end that is suspected.
#pragma once

#include <optional>
#include <random>

#include "check/softlock/dead_ends.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {

/// Goes to the dead end's zone with as few keys as will do, and from there makes moves at random
/// until all that are left can be undone. The plan, if the game is then lost; `win` is the search
/// for its goal.
std::optional<ZonePlan> play_badly(const Game& game, WinSearch& win, const DeadEnd& end,
                                   std::minstd_rand& random);

}  // namespace leewave::detail

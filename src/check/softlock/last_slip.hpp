// Looks for a way to lose near the end of a win.
#pragma once

#include <optional>

#include "level/zones/win_search.hpp"

namespace leewave::detail {

/// Where a level is hard to win, it is as hard to tell whether an early slip loses it. But late in
/// a win, little is left to search. So it follows `winning` but for one move, the last move first.
std::optional<ZonePlan> find_last_slip(const Game& game, WinSearch& win, ZonePlan winning,
                                       Work effort);

}  // namespace leewave::detail

// Some way to win, for a solver that wants a first route or a proof that there is none.
#pragma once

#include <optional>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/route.hpp"
#include "level/budget.hpp"

namespace leewave::detail {

/// Steps that meet the goal, though not the cheapest. Nothing if the level cannot be won, or if
/// the budget is spent first, which `budget.stop()` tells. The level must be playable.
std::optional<std::vector<Step>> find_win(const Level& level, Movement movement, Goal goal,
                                          Budget& budget);

}  // namespace leewave::detail

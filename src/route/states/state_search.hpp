// The cheapest route under any rule. It relies on no property, and serves wherever the network of
// keys and doors may not.
//
// It first solves the level heeding no counter but those of the goal, and plays that route by the
// rules. Whatever stops it is heeded from then on, until a route is legal: and so the cheapest. A
// room that no good route needs thus adds no states. This is the refinement of Clarke et al.,
// "Counterexample-guided abstraction refinement" (2000).
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "level/budget.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

/// Nothing if the level is unsolvable. `may_be_winnable` is asked once the search proves long, and
/// false ends it. Throws BudgetSpent, and keeps the budget's lower bound up to date.
std::optional<std::vector<Step>> search_states(const Rules& rules, Budget& budget,
                                               const std::function<bool()>& may_be_winnable);

}  // namespace leewave::detail

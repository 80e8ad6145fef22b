// Why a game cannot be won, in a designer's words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "level/rules/state_search.hpp"
#include "level/zones/game.hpp"

namespace leewave::detail {

/// At least one sentence on why the goal cannot be met from `state`, the nearest cause first.
std::vector<std::string> explain_defeat(const Game& game, const GameState& state);

/// Why a step from `before`, where the goal can be met, to `after` loses. What was out of reach
/// already is not to blame.
std::string explain_loss(const Game& game, const GameState& before, const GameState& after);

/// A sentence on each of the first few of `zones`, none of which any play enters. `states` has
/// searched a level for which the game allows too much, or is null.
std::vector<std::string> explain_unreachable(const Game& game, std::span<const std::int32_t> zones,
                                             const StateSearch* states);

/// Why none of the `states` that follow from `play` wins, under any rule.
std::string explain_by_states(const Play& play, const StateSearch& states);

/// "step 7, by agent 1, `deed`; after that, `loss`", of the last of `steps`.
std::string name_losing_step(const Level& level, std::span<const Step> steps,
                             const std::string& deed, const std::string& loss);

}  // namespace leewave::detail

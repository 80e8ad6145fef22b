// Why a game cannot be won, in a designer's words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// At least one sentence on why the goal cannot be met from `state`, the nearest cause first.
std::vector<std::string> explain_defeat(const Game& game, const GameState& state);

/// Why a step from `before`, where the goal can be met, to `after` loses. What was out of reach
/// already is not to blame.
std::string explain_loss(const Game& game, const GameState& before, const GameState& after);

/// A sentence on each of the first few of `zones`, none of which any play enters.
std::vector<std::string> explain_unreachable(const Game& game, std::span<const std::int32_t> zones);

}  // namespace leewave::detail

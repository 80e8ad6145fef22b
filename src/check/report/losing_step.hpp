// The step that loses a game, in a designer's words.
#pragma once

#include <span>
#include <string>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// What the last of `steps` does that cannot be undone, and why the goal is then out of reach.
std::string explain_losing_step(const Game& game, std::span<const Step> steps);

}  // namespace leewave::detail

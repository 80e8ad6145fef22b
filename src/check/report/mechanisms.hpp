// Which switch, floor or block is to blame, where all that is needed seems to be in sight.
#pragma once

#include <optional>
#include <string>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// For an aim that is not possible from `state`: what would have to be left out of the game to make
/// it so, in a sentence. Nothing if no variable is to blame.
std::optional<std::string> blame_mechanisms(const Game& game, const Aim& aim,
                                            const GameState& state);

}  // namespace leewave::detail

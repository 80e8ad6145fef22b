#pragma once

#include "leewave/check.hpp"
#include "level/zones/game.hpp"

namespace leewave::detail {

/// `check`, for tests that choose which properties it may rely on, and the game's patience.
Report check_with(const Rules& rules, const CheckOptions& options,
                  std::size_t patience = Game::kUsualPatience);

}  // namespace leewave::detail

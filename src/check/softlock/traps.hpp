// Which one-way links can cost a player the game.
#pragma once

#include "level/zones/game.hpp"

namespace leewave::detail {

/// A one-way link is safe if whoever crosses it can come back or win, with only the keys that
/// cannot be avoided on the way there and without paying for a door. Any other is a trap.
///
/// A player who has crossed no trap can retrace every step, or win. So a key left lying matters
/// only to one who goes on to cross a trap, and cannot fetch it from there.
struct Traps {
  /// The zones from which some links lead to a trap.
  ZoneSet approaches;
  /// The keys that it can matter to leave lying.
  ZoneSet missable_keys;
};

/// Where links may close, it takes every zone for an approach, and every key for missable.
Traps find_traps(const Game& game);

}  // namespace leewave::detail

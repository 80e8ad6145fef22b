// Rules out the zones that lie behind more doors than there are keys.
#pragma once

#include <cstdint>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// A zone's key cost is the fewest keys, of all names together, that one way to it uses up. No play
/// enters a zone whose key cost is more than the keys in hand and in zones of a lower key cost.
class KeyCosts {
 public:
  /// `game` must outlive this.
  explicit KeyCosts(const Game& game);

  /// Those of `in_sight` that the argument above leaves. Valid until the next call.
  const ZoneSet& affordable(const GameState& state, const ZoneSet& in_sight);

 private:
  const Game& game_;
  std::vector<bool> is_spent_;  // of each name
  bool has_prices_ = false;
  ZoneSet queued_;
  ZoneSet affordable_;
  std::vector<std::pair<std::int64_t, std::int32_t>> heap_;  // a key cost, and its zone
  std::vector<std::int32_t> free_;  // at the key cost last taken from the heap
};

}  // namespace leewave::detail

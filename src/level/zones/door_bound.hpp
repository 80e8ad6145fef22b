// A lower bound on the keys that it takes to get to several places.
//
// It is the dual ascent for Steiner trees of Wong, "A dual ascent approach for Steiner tree
// problems on a directed graph" (1984), with prices on doors and with keys as prizes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// One of the doors around a place must be paid for to get in. So take one key's worth off each of
/// them, count one, and go on with the doors that are now free as part of the place. A key that is
/// not needed is a place too, but counts at most one, as a player may do without it. No way to all
/// of the places can spend, and leave lying, fewer keys than were counted.
class DoorBound {
 public:
  /// For the states that follow `from`. `game` and `aim` must outlive this.
  DoorBound(const Game& game, const Aim& aim, const GameState& from);

  /// False if there are not keys enough for the aim.
  bool look(const GameState& state, const ZoneSet& in_sight);
  /// After that: how many keys beyond the bound it takes to enter a zone.
  std::int32_t waste(std::int32_t zone) const { return left_[zone]; }
  /// True if there are not so many to spare.
  bool is_too_dear(std::int32_t zone) const {
    return left_[zone] > 0 && left_[zone] > spare_[game_.graph()[zone].name];
  }

 private:
  struct Place {
    std::span<const std::int32_t> zones;
    /// The most that it may still count.
    std::int32_t worth = 0;
    /// How many doors were around it when last looked at.
    std::size_t doors = 0;
  };

  std::int64_t count_keys(const GameState& state, const ZoneSet& in_sight, std::int32_t name);
  bool surround(const Place& place, const GameState& state, const ZoneSet& in_sight,
                std::int32_t name);

  const Game& game_;
  const Aim& aim_;
  ZoneSet needed_;
  std::vector<std::int32_t> left_;   // of each zone's price
  std::vector<std::int64_t> spare_;  // of each name
  std::vector<Place> places_;
  ZoneFlood inside_;
  ZoneFlood around_;
};

}  // namespace leewave::detail

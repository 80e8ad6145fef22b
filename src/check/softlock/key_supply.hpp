// A proof that a player cannot run out of keys, in whichever order the doors are opened.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "level/zones/dominators.hpp"
#include "level/zones/game.hpp"

namespace leewave::detail {

/// Whoever opens a door gets the keys in the rooms beside it, and in those that every way to it
/// passes, where a room is all that is joined with no door, arrow or terms between. Pledge each
/// such key to one door, and count as lost what the doors take beyond their pledges. If the keys in
/// hand cover that loss with enough to spare for any one door, no door can ever be too dear.
class KeySupply {
 public:
  /// `game` must outlive this.
  explicit KeySupply(const Game& game);

  /// Holds only for a state from which no trap can be reached.
  bool never_runs_out(const GameState& state);
  /// For each name, the most that the doors ahead can take beyond what they give back. It heeds
  /// the game's barred doors.
  std::vector<std::int64_t> losses(const GameState& state);
  /// Says that the player may pass these zones, and not come back for what lies near them.
  void expose(const ZoneSet& zones);

 private:
  bool is_closed(std::int32_t zone) const { return game_.barred.contains(graph_[zone].owner); }
  void find_rooms();
  bool leads_to_exit(std::int32_t door) const;
  void look_ahead(const GameState& state);
  bool pledge(std::int32_t door, std::int32_t from);
  void list_keys_and_doors(const GameState& state);
  void pledge_keys();

  const Game& game_;
  const ZoneGraph& graph_;
  std::vector<std::int32_t> room_of_;  // of each zone: the room's first zone
  ZoneSet rooms_with_exits_;           // at which play ends
  /// Those exits, and the doors beside their rooms. What lies behind them does not count.
  ZoneSet as_good_as_won_;
  ZoneSet exposed_;
  ZoneFlood ahead_;
  std::vector<std::int32_t> place_;  // of each zone, in that flood
  Dominators dominators_;
  std::vector<std::int32_t> doors_;    // ahead, and still to be paid for
  std::vector<std::int32_t> pledged_;  // to each zone
  /// The room and name of each key that lies ahead, sorted, and whether it is pledged.
  std::vector<std::tuple<std::int32_t, std::int32_t, bool>> keys_;
};

}  // namespace leewave::detail

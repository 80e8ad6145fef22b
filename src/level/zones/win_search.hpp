// Can a player who plays well get there?
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "level/zones/best_case.hpp"
#include "level/zones/free_areas.hpp"
#include "level/zones/game.hpp"
#include "level/zones/key_costs.hpp"
#include "level/zones/plan.hpp"

namespace leewave::detail {

/// Met when every key is taken, if that is asked for, and an agent is in one of the zones, if
/// there are any.
struct Aim {
  bool every_key = false;
  std::vector<std::int32_t> zones;

  static Aim of_goal(const Game& game);
};

/// A depth-first search over FreeAreas, which remembers its answers. A key never hurts, so it picks
/// up all that are in range. Each move takes a key, pays for a door or leaves a range for good, so
/// the search meets no cycle.
class WinSearch {
 public:
  WinSearch(Game game, Aim aim);
  WinSearch(const WinSearch&) = delete;
  WinSearch& operator=(const WinSearch&) = delete;

  bool is_possible(const GameState& from);
  /// True unless the BestCase or the KeyCosts rule the aim out, so true whenever the aim is
  /// possible.
  bool is_in_sight(const GameState& state);
  /// A way to the aim. Only for a search that has not been asked before.
  std::optional<ZonePlan> find_plan(const GameState& from);

  /// Lets searches end at a zone from which the aim is known to be possible, whatever is held.
  void accept(std::int32_t zone) { ends_.insert(zone); }

  /// Zones that the searches so far have shown can be entered.
  const ZoneSet& entered() const { return entered_; }

 private:
  /// A state on the search's path.
  struct Fork {
    GameState state;
    /// The one that led here.
    ZoneMove move;
    /// Those not yet tried, the most promising last.
    std::vector<ZoneMove> moves;
    bool* answer = nullptr;
  };

  bool search(const GameState& from);
  bool visit(GameState state, ZoneMove move);
  std::optional<ZoneMove> finishing_move(const GameState& state) const;
  bool loses_nothing(const GameState& before, const GameState& after, ZoneMove move);
  std::vector<ZoneMove> useful_moves(const GameState& state);
  void trace_back_from_prizes(const GameState& state, const ZoneFlood& range);

  Game game_;
  Aim aim_;
  ZoneSet ends_;  // the aim's zones, and those accepted for them
  ZoneSet every_key_;
  ZoneSet entered_;
  FreeAreas areas_;
  BestCase best_case_;
  KeyCosts key_costs_;
  const ZoneSet* in_sight_ = nullptr;  // as of the last call of is_in_sight
  ZoneFlood useful_;
  std::vector<std::int32_t> ranks_;  // of each zone of `useful_`
  std::vector<Fork> path_;
  ZoneMove last_move_;
  std::unordered_map<StateCode, bool> answers_;
  Budget::Lease lease_;
};

/// True if the goal can be met from `from`.
bool can_win(const Game& game, const GameState& from);

/// Calls `found` for each of `zones` that no play from `from` enters. Those of `entered`
/// are known not to be among them.
void find_unreachable(const Game& game, const GameState& from, std::span<const std::int32_t> zones,
                      ZoneSet entered, const std::function<void(std::int32_t)>& found);

}  // namespace leewave::detail

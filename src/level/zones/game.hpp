// A level played a zone at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "level/zones/zone_set.hpp"
#include "level/zones/zones.hpp"

namespace leewave::detail {

struct GameState {
  /// The keys that are taken, and the doors that are paid for.
  ZoneSet used;
  /// Of each name.
  std::vector<std::int32_t> held;
  /// Each agent's zone.
  std::vector<std::int32_t> at;
  std::int32_t keys_left = 0;

  std::size_t memory() const {
    return sizeof *this + used.words().size_bytes() + bytes_of(held, at);
  }
};

/// An agent enters a zone.
struct ZoneMove {
  std::int32_t agent = 0;
  std::int32_t zone = kNone;

  friend bool operator==(const ZoneMove&, const ZoneMove&) = default;
};

/// Play on a zone graph. The public fields bend it, to ask "what if?".
class Game {
 public:
  /// Without these, it allows more than the rules do.
  static constexpr Properties kReliesOn = kOnlyKeysAndDoors | kKeysNeverHurt;

  static constexpr std::int32_t kNoName = -1;
  static constexpr std::int32_t kEveryName = -2;

  Game(const ZoneGraph& graph, Budget& budget)
      : barred{graph},
        stops_at_exits{graph.rules().goal() == Goal::exit},
        graph_{&graph},
        goal_{graph.rules().goal()},
        budget_{&budget} {}

  /// Keys that cannot be stepped on, and doors that never open.
  ZoneSet barred;
  /// Keys of this name are never used up.
  std::int32_t lasting_name = kNoName;
  /// False keeps shut every door that would use up a key.
  bool may_spend = true;
  /// If true, to enter an exit is a move of its own, as it may end the game; otherwise an exit is
  /// ground.
  bool stops_at_exits;

  const ZoneGraph& graph() const { return *graph_; }
  Goal goal() const { return goal_; }
  Budget& budget() const { return *budget_; }

  /// The same game, but stopping at every exit that could end it. One who plays to win has no need
  /// to, but one who looks for a way to lose must get past the exits first.
  Game minding_exits() const;

  GameState start() const;
  /// Moves an agent into a zone that it may enter.
  void enter(GameState& state, ZoneMove move) const;
  /// Takes a key, unless it is taken.
  void take(GameState& state, std::int32_t key) const;
  /// True if the goal is met with every agent just where the state has it.
  bool is_over(const GameState& state) const;

  /// True for a zone that no agent ever leaves, as play ends there.
  bool ends_play(std::int32_t zone) const {
    return goal_ == Goal::exit && graph()[zone].kind == ZoneKind::exit;
  }
  bool spends_keys(const Zone& door) const {
    return door.lock.spends && door.name != lasting_name && lasting_name != kEveryName;
  }

  /// True if a player who holds `held` of each name may enter the zone.
  bool may_enter(const GameState& state, std::span<const std::int32_t> held,
                 std::int32_t index) const {
    const Zone& zone = graph()[index];
    if (barred.contains(zone.owner)) return false;
    if (zone.kind != ZoneKind::door || state.used.contains(zone.owner)) return true;
    return zone.lock.fits(held[zone.name]) && (may_spend || !spends_keys(zone));
  }

  /// True if a door can be passed without paying.
  bool is_open(const GameState& state, std::int32_t door) const {
    const Zone& zone = graph()[door];
    return (!spends_keys(zone) || state.used.contains(zone.owner)) &&
           may_enter(state, state.held, door);
  }

  /// True if the doors beside the link's step let it by.
  bool passes_now(const GameState& state, const ZoneLink& link) const {
    return are_open(link.guards, [&](std::int32_t door) { return is_open(state, door); });
  }

 private:
  const ZoneGraph* graph_;
  Goal goal_;
  Budget* budget_;
};

}  // namespace leewave::detail

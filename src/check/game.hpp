// A level played a zone at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/meter.hpp"
#include "check/zone_set.hpp"
#include "level/rules.hpp"
#include "level/zones.hpp"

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
  std::int32_t zone = kNoZone;

  friend bool operator==(const ZoneMove&, const ZoneMove&) = default;
};

/// The rules on a zone graph. The public fields bend them, to ask "what if?".
class Game {
 public:
  static constexpr std::int32_t kNoName = -1;
  static constexpr std::int32_t kEveryName = -2;

  Game(const ZoneGraph& graph, Goal goal, Meter& meter)
      : barred{graph},
        stops_at_exits{goal == Goal::exit},
        graph_{&graph},
        goal_{goal},
        meter_{&meter} {}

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
  Meter& meter() const { return *meter_; }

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
    return door.spends > 0 && door.name != lasting_name && lasting_name != kEveryName;
  }

  /// True if a player who holds `held` of each name may enter the zone.
  bool may_enter(const GameState& state, std::span<const std::int32_t> held,
                 std::int32_t index) const {
    const Zone& zone = graph()[index];
    if (barred.contains(zone.owner)) return false;
    if (zone.kind != ZoneKind::door || state.used.contains(zone.owner)) return true;
    return unlocks(*zone.door, held[zone.name]) && (may_spend || !spends_keys(zone));
  }

  /// True if a door can be passed without paying.
  bool is_open(const GameState& state, std::int32_t door) const {
    const Zone& zone = graph()[door];
    return (!spends_keys(zone) || state.used.contains(zone.owner)) &&
           may_enter(state, state.held, door);
  }

  /// True if the doors beside the link's step let it by, given which are open.
  template <class IsOpen>
  bool passes(const ZoneLink& link, IsOpen is_door_open) const {
    const auto side = [&](std::int32_t zone) {
      if (zone < 0) return zone == ZoneLink::kWallSide ? Flank::wall : Flank::open;
      return is_door_open(zone) ? Flank::open : Flank::closed_lock;
    };
    return !link.is_gated() ||
           may_pass_between(graph().movement().corners, side(link.sides[0]), side(link.sides[1]));
  }
  bool passes_now(const GameState& state, const ZoneLink& link) const {
    return passes(link, [&](std::int32_t door) { return is_open(state, door); });
  }

 private:
  const ZoneGraph* graph_;
  Goal goal_;
  Meter* meter_;
};

}  // namespace leewave::detail

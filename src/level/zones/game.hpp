// A level played a zone at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "level/rules/play.hpp"
#include "level/zones/zone_set.hpp"
#include "level/zones/zones.hpp"

namespace leewave::detail {

/// The value of a variable that is left out of the game: it stays so, and meets every demand.
inline constexpr std::int32_t kAnyValue = -1;

struct GameState {
  /// The keys that are taken, and the doors that are paid for.
  ZoneSet used;
  /// Of each name.
  std::vector<std::int32_t> held;
  /// Each agent's zone.
  std::vector<std::int32_t> at;
  std::int32_t keys_left = 0;
  /// Of each variable.
  std::vector<std::int32_t> values;

  std::size_t memory() const {
    return sizeof *this + used.words().size_bytes() + bytes_of(held, at, values);
  }
};

/// An agent enters a zone.
struct ZoneMove {
  std::int32_t agent = 0;
  std::int32_t zone = kNone;
  /// Those of its link, if the move changes a variable.
  std::int32_t terms = kNone;

  friend bool operator==(const ZoneMove&, const ZoneMove&) = default;
};

/// Play on a zone graph. The public fields bend it, to ask "what if?".
class Game {
 public:
  static constexpr std::size_t kUsualPatience = 128;
  static constexpr std::int32_t kNoName = -1;
  static constexpr std::int32_t kEveryName = -2;

  Game(const ZoneGraph& graph, Budget& budget)
      : barred{graph},
        stops_at_exits{graph.rules().goal() == Goal::exit},
        graph_{&graph},
        goal_{graph.rules().goal()},
        budget_{&budget} {}

  /// Zones that the player keeps out of. A door among them lets no diagonal by.
  ZoneSet barred;
  /// Sorted: the names whose keys take the player over no terrain.
  std::vector<std::int32_t> withheld;
  /// Keys of this name are never used up.
  std::int32_t lasting_name = kNoName;
  /// How many states a search tries before it turns to means that take longer to set up. It changes
  /// no verdict.
  std::size_t patience = kUsualPatience;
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
  GameState state_of(const Play& play) const;
  /// The same state, with kAnyValue for some variables. What cannot be done from it never could.
  static GameState leaving_out(GameState state,
                               const std::function<bool(std::int32_t)>& is_left_out);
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

  /// At most what it takes to enter the zone. A door in pieces counts as free, so that no way pays
  /// for it twice.
  std::int32_t price(const GameState& state, std::int32_t zone) const {
    const Zone& door = graph()[zone];
    return spends_keys(door) && !door.is_in_pieces && !state.used.contains(zone) ? door.lock.price()
                                                                                 : 0;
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

  /// True if the link's guards and terms let it by.
  bool passes_now(const GameState& state, const ZoneLink& link) const {
    if (link.terms != kNone) return judge(state, link.terms) != Truth::no;
    return are_open(link.guards, [&](std::int32_t door) { return is_open(state, door); });
  }
  /// True if to take the link would change no variable.
  bool is_quiet(const GameState& state, const ZoneLink& link) const {
    return std::ranges::none_of(graph().terms().updates(link.terms),
                                [&](const Update& update) { return applies(state, update); });
  }
  Truth judge(const GameState& state, std::int32_t terms) const {
    return graph().terms().judge(terms, [&](const Fact& fact, bool as_it_is) {
      if (fact.sort != Fact::Sort::value) return truth_of(holds(state, state.held, fact, as_it_is));
      const std::int32_t value = state.values[fact.index];
      return value == kAnyValue ? Truth::maybe : fact.truth_between(value, value);
    });
  }
  /// For a fact that is not about a variable, and a player who holds `held`.
  bool holds(const GameState& state, std::span<const std::int32_t> held, const Fact& fact,
             bool as_it_is) const;

 private:
  static bool applies(const GameState& state, const Update& update) {
    const std::int32_t value = state.values[update.when.index];
    return value >= update.when.least && value <= update.when.most;
  }

  const ZoneGraph* graph_;
  Goal goal_;
  Budget* budget_;
};

/// Met when every key is taken, if that is asked for, and an agent is in one of the zones, if
/// there are any.
struct Aim {
  bool every_key = false;
  std::vector<std::int32_t> zones;

  static Aim of_goal(const Game& game);
};

}  // namespace leewave::detail

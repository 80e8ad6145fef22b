#include "check/softlock/traps.hpp"

#include <algorithm>

#include "level/zones/win_search.hpp"

namespace leewave::detail {
namespace {

class TrapFinder {
 public:
  explicit TrapFinder(const Game& game)
      : game_{game},
        graph_{game.graph()},
        thrifty_{without_spending(game)},
        win_{thrifty_, Aim::of_goal(game)},
        lease_{game.budget()} {}

  Traps find() {
    list_crossings();
    if (!crossings_.empty()) {
      add_what_cannot_be_avoided();
      std::erase_if(crossings_, [&](const Crossing& crossing) { return is_safe(crossing); });
    }
    Traps traps{find_approaches(), ZoneSet{graph_}};
    for (const Crossing& trap : crossings_) add_missable_keys(trap, traps.missable_keys);
    return traps;
  }

 private:
  struct Crossing {
    std::int32_t from;
    /// Of one agent that has just crossed, with no more than any such agent has.
    GameState after;
  };

  static Game without_spending(Game game) {
    game.may_spend = false;
    return game;
  }

  void credit(GameState& state, std::int32_t zone) const {
    if (graph_[zone].kind == ZoneKind::key) game_.take(state, zone);
    if (graph_[zone].kind == ZoneKind::door) state.used.insert(graph_[zone].owner);
  }

  bool is_safe(const Crossing& crossing) {
    return win_.is_possible(crossing.after) ||
           WinSearch{thrifty_, {.zones = {crossing.from}}}.is_possible(crossing.after);
  }

  /// The zones from which a way with no door leads to a win, all found at once.
  ZoneSet find_home_straight() const {
    ZoneFlood flood{graph_};
    for (const std::int32_t exit : graph_.zones_of(ZoneKind::exit)) {
      if (game_.ends_play(exit)) flood.add(exit);
    }
    flood.spread(Along::links_backwards, [&](std::int32_t zone, const ZoneLink& link) {
      return graph_[zone].kind != ZoneKind::door && !link.is_guarded();
    });
    return flood.set();
  }

  /// Those that can be reached, and are not safe for a player with empty hands.
  void list_crossings() {
    const GameState start = game_.start();
    BestCase best_case{game_};
    best_case.look(start);
    const ZoneSet home_straight = find_home_straight();
    // The furthest come first, so that the searches from the others can end there.
    for (const std::int32_t from : best_case.furthest_first()) {
      if (game_.ends_play(from)) continue;
      for (const ZoneLink& link : graph_.links_from(from)) {
        if (link.two_way || !best_case.reached().contains(link.zone) ||
            home_straight.contains(link.zone)) {
          continue;
        }
        Crossing crossing{from, start};
        crossing.after.at = {link.zone};
        credit(crossing.after, link.zone);
        if (game_.goal() == Goal::exit && win_.is_possible(crossing.after)) {
          win_.accept(link.zone);
          continue;
        }
        credit(crossing.after, from);
        if (is_safe(crossing)) continue;
        lease_.grow(crossing.after.memory());
        crossings_.push_back(std::move(crossing));
      }
    }
  }

  void add_what_cannot_be_avoided() {
    const GameState start = game_.start();
    Game without = game_;
    BestCase best_case{without};
    for (std::int32_t zone = 0; zone < graph_.size(); ++zone) {
      if (graph_[zone].kind != ZoneKind::key && graph_[zone].kind != ZoneKind::door) continue;
      without.barred.insert(zone);
      best_case.look(start);
      without.barred.erase(zone);
      game_.budget().spend(crossings_.size());
      for (auto& [from, after] : crossings_) {
        if (!best_case.reached().contains(from) ||
            !best_case.reached().contains(after.at.front())) {
          credit(after, zone);
        }
      }
    }
    for (Crossing& crossing : crossings_) forget_unlocked_doors(crossing.after);
  }

  /// Play records no door that the keys in hand unlock for good. A state that does the same is one
  /// that a search may have answered before.
  void forget_unlocked_doors(GameState& state) const {
    for (const std::int32_t door : graph_.zones_of(ZoneKind::door)) {
      const Zone& zone = graph_[door];
      if (!zone.lock.spends && zone.lock.fits(state.held[zone.name])) state.used.erase(door);
    }
  }

  ZoneSet find_approaches() const {
    ZoneFlood approaches{graph_};
    for (const Crossing& trap : crossings_) approaches.add(trap.from);
    approaches.spread(Along::links_backwards, [&](std::int32_t, const ZoneLink& link) {
      return !game_.ends_play(link.zone);
    });
    return approaches.set();
  }

  /// With both keys and an exit to reach, even a key that can be fetched later matters: only a
  /// player who lacks one can walk on past an exit.
  void add_missable_keys(const Crossing& trap, ZoneSet& missable) const {
    const auto keys = graph_.zones_of(ZoneKind::key);
    GameState recovered = trap.after;
    FreeAreas{thrifty_}.settle(recovered, ZoneSet{graph_, keys});
    const std::vector<bool> matters = names_that_matter(trap);
    for (const std::int32_t key : keys) {
      const bool is_lost = !recovered.used.contains(key) && matters[graph_[key].name];
      if (is_lost || game_.goal() == Goal::keys_and_exit) missable.insert(key);
    }
  }

  /// A lone agent on its way to an exit has use only for the keys of the doors ahead.
  std::vector<bool> names_that_matter(const Crossing& trap) const {
    const Level& level = graph_.level();
    std::vector<bool> matters(level.key_names().size(), needs_keys(game_.goal()));
    const auto note = [&](std::int32_t zone) {
      if (zone >= 0 && graph_[zone].kind == ZoneKind::door) matters[graph_[zone].name] = true;
    };
    ZoneFlood ahead{graph_};
    ahead.add(trap.after.at.front());
    if (level.starts().size() > 1) {
      for (const Cell start : level.starts()) ahead.add(graph_.zone_at(start));
    }
    game_.budget().spend(ahead.spread(
        Along::links, [&](std::int32_t from, const ZoneLink&) { return !game_.ends_play(from); }));
    for (const std::int32_t zone : ahead.zones()) {
      note(zone);
      for (const ZoneLink& link : graph_.links_from(zone)) std::ranges::for_each(link.guards, note);
    }
    for (std::int32_t name = 0; !graph_.terms().is_empty() && name < std::ssize(matters); ++name) {
      if (!graph_.links_on_name(name).empty()) matters[name] = true;
    }
    return matters;
  }

  const Game& game_;
  const ZoneGraph& graph_;
  Game thrifty_;
  WinSearch win_;
  Budget::Lease lease_;
  std::vector<Crossing> crossings_;
};

}  // namespace

Traps find_traps(const Game& game) {
  const ZoneGraph& graph = game.graph();
  if (graph.only_opens()) return TrapFinder{game}.find();
  Traps everywhere{ZoneSet{graph}, ZoneSet{graph, graph.zones_of(ZoneKind::key)}};
  for (std::int32_t zone = 0; zone < graph.size(); ++zone) everywhere.approaches.insert(zone);
  return everywhere;
}

}  // namespace leewave::detail

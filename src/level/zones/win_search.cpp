#include "level/zones/win_search.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {

Aim Aim::of_goal(const Game& game) {
  const auto exits = game.graph().zones_of(ZoneKind::exit);
  Aim aim{needs_keys(game.goal())};
  if (needs_exit(game.goal())) aim.zones.assign(exits.begin(), exits.end());
  return aim;
}

WinSearch::WinSearch(Game game, Aim aim)
    : game_{std::move(game)},
      aim_{std::move(aim)},
      ends_{game_.graph(), aim_.zones},
      every_key_{game_.graph(), game_.graph().zones_of(ZoneKind::key)},
      entered_{game_.graph()},
      areas_{game_},
      best_case_{game_},
      key_costs_{game_},
      useful_{game_.graph()},
      ranks_(game_.graph().size()),
      lease_{game_.budget()} {
  game_.budget().spend(ranks_.size());
}

bool WinSearch::is_possible(const GameState& from) {
  if (!game_.graph().is_reversible()) return search(from);
  const bool possible = is_in_sight(from);
  entered_ |= best_case_.reached();
  return possible;
}

std::optional<ZonePlan> WinSearch::find_plan(const GameState& from) {
  if (!search(from)) return std::nullopt;
  ZonePlan plan;
  for (const Fork& fork : path_) plan.push_back({fork.move, fork.state.used});
  if (last_move_.zone != kNone) plan.push_back({last_move_, ZoneSet{game_.graph()}});
  return plan;
}

bool WinSearch::search(const GameState& from) {
  path_.clear();
  bool found = visit(from, {});
  while (!found && !path_.empty()) {
    Fork& fork = path_.back();
    if (fork.moves.empty()) {
      path_.pop_back();
      continue;
    }
    const ZoneMove move = fork.moves.back();
    fork.moves.pop_back();
    GameState next = fork.state;
    game_.enter(next, move);
    found = visit(std::move(next), move);
  }
  for (const Fork& fork : path_) {
    if (fork.answer != nullptr) *fork.answer = true;
  }
  return found;
}

/// True if the aim is known to be within reach. Otherwise extends the path, if there is hope.
bool WinSearch::visit(GameState state, ZoneMove move) {
  areas_.settle(state, every_key_);
  for (const std::int32_t agent : areas_.leaders()) entered_ |= areas_.range(agent).set();
  for (const FreeAreas::Choice& choice : areas_.choices()) entered_.insert(choice.move.zone);
  if (const auto finish = finishing_move(state)) {
    last_move_ = *finish;
    path_.push_back({std::move(state), move});
    return true;
  }
  if (!path_.empty() && !path_.back().moves.empty() &&
      loses_nothing(path_.back().state, state, move)) {
    path_.back().moves.clear();
  }

  const auto [entry, is_new] = answers_.try_emplace(areas_.code(state), false);
  if (!is_new) return entry->second;
  lease_.grow(entry_memory(entry->first));
  if (!is_in_sight(state)) return false;
  std::vector<ZoneMove> moves = useful_moves(state);
  if (path_.size() == path_.capacity()) {
    lease_.grow((path_.size() + 1) * (state.memory() + bytes_of(moves)));
  }
  path_.push_back({std::move(state), move, std::move(moves), &entry->second});
  return false;
}

/// A move to no zone if the aim is met already.
std::optional<ZoneMove> WinSearch::finishing_move(const GameState& state) const {
  if (aim_.every_key && state.keys_left > 0) return std::nullopt;
  if (aim_.zones.empty()) return ZoneMove{};
  for (const std::int32_t agent : areas_.leaders()) {
    for (const std::int32_t zone : areas_.range(agent).zones()) {
      if (ends_.contains(zone)) return ZoneMove{agent, zone};
    }
  }
  for (const FreeAreas::Choice& choice : areas_.choices()) {
    if (ends_.contains(choice.move.zone)) return choice.move;
  }
  return std::nullopt;
}

bool WinSearch::is_in_sight(const GameState& state) {
  best_case_.look(state);
  in_sight_ = &key_costs_.affordable(state, best_case_.reached());
  const auto is_seen = [&](std::int32_t zone) {
    return in_sight_->contains(zone) || state.used.contains(zone);
  };
  return (!aim_.every_key || std::ranges::all_of(game_.graph().zones_of(ZoneKind::key), is_seen)) &&
         (aim_.zones.empty() ||
          std::ranges::any_of(aim_.zones, [&](auto zone) { return in_sight_->contains(zone); }));
}

/// True if whatever could be done before the move can still be done, so that the other moves need
/// no trying: the agent can come back, and a door that it paid for was either no loss or repaid.
bool WinSearch::loses_nothing(const GameState& before, const GameState& after, ZoneMove move) {
  const ZoneGraph& graph = game_.graph();
  const Zone& entered = graph[move.zone];
  if (!areas_.range(move.agent).contains(before.at[move.agent])) return false;
  if (!game_.spends_keys(entered) || before.used.contains(entered.owner)) return true;
  std::int64_t demand = 0;
  for (const std::int32_t door : graph.zones_of(ZoneKind::door)) {
    if (graph[door].name == entered.name && !after.used.contains(door))
      demand += graph[door].lock.price();
  }
  if (after.held[entered.name] >= demand) return true;
  if (after.held[entered.name] < before.held[entered.name]) return false;

  // A key that could also be had some other way does not repay the door.
  game_.barred.insert(entered.owner);
  best_case_.look(before);
  game_.barred.erase(entered.owner);
  return entered.lock.price() <=
         std::ranges::count_if(graph.zones_of(ZoneKind::key), [&](auto key) {
           return graph[key].name == entered.name && after.used.contains(key) &&
                  !before.used.contains(key) && !best_case_.reached().contains(key);
         });
}

/// Finds the zones outside `range` that lead to a prize without passing through it, nearest to the
/// aim first. A prize is the aim, a key that lies out there, or a door that acts at a distance.
void WinSearch::trace_back_from_prizes(const GameState& state, const ZoneFlood& range) {
  const ZoneGraph& graph = game_.graph();
  const auto is_out_there = [&](std::int32_t zone) {
    return in_sight_->contains(zone) && !range.contains(zone);
  };
  const auto trace_back = [&](std::span<const std::int32_t> zones, auto is_prize) {
    for (const std::int32_t zone : zones) {
      if (is_out_there(zone) && is_prize(zone)) useful_.add(zone);
    }
    game_.budget().spend(zones.size() + useful_.spread(Along::links_backwards,
                                                       [&](std::int32_t, const ZoneLink& link) {
                                                         return is_out_there(link.zone) &&
                                                                !game_.ends_play(link.zone);
                                                       }));
  };
  const auto trace_aim = [&] { trace_back(aim_.zones, [](std::int32_t) { return true; }); };
  useful_.clear();
  if (!aim_.every_key) trace_aim();
  trace_back(graph.zones_of(ZoneKind::key), [&](auto key) { return !state.used.contains(key); });
  if (aim_.every_key) trace_aim();
  trace_back(graph.zones_of(ZoneKind::door), [&](std::int32_t door) {
    return graph[door].acts_at_a_distance() && !game_.is_open(state, door);
  });
}

/// Any other move can wait until an agent needs it on the way to a prize, when no fewer keys will
/// be held than if it had been made.
std::vector<ZoneMove> WinSearch::useful_moves(const GameState& state) {
  std::vector<std::pair<std::int32_t, ZoneMove>> ranked;
  for (const std::int32_t agent : areas_.leaders()) {
    trace_back_from_prizes(state, areas_.range(agent));
    std::int32_t rank = 0;
    for (const std::int32_t zone : useful_.zones()) ranks_[zone] = rank--;
    for (const auto& [move, is_idle] : areas_.choices()) {
      if (move.agent == agent && !is_idle && useful_.contains(move.zone)) {
        ranked.emplace_back(ranks_[move.zone], move);
      }
    }
  }
  std::ranges::sort(ranked, {},
                    [](const auto& entry) { return std::pair{entry.first, -entry.second.agent}; });
  std::vector<ZoneMove> moves(ranked.size());
  std::ranges::transform(ranked, moves.begin(), [](const auto& entry) { return entry.second; });
  return moves;
}

bool can_win(const Game& game, const GameState& from) {
  return WinSearch{game, Aim::of_goal(game)}.is_possible(from);
}

void find_unreachable(const Game& game, const GameState& from, std::span<const std::int32_t> zones,
                      ZoneSet entered, const std::function<void(std::int32_t)>& found) {
  BestCase best_case{game};
  best_case.look(from);
  KeyCosts key_costs{game};
  const ZoneSet& in_sight = key_costs.affordable(from, best_case.reached());
  const ZoneSet asked{game.graph(), zones};
  for (const std::int32_t zone : zones) {
    if (!in_sight.contains(zone) && !entered.contains(zone)) found(zone);
  }
  // The furthest come first, as the search for one enters all that lies on its way.
  for (const std::int32_t zone : best_case.furthest_first()) {
    if (!asked.contains(zone) || !in_sight.contains(zone) || entered.contains(zone)) continue;
    WinSearch search{game, {.zones = {zone}}};
    if (!search.is_possible(from)) found(zone);
    entered |= search.entered();
  }
}

}  // namespace leewave::detail

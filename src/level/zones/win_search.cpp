#include "level/zones/win_search.hpp"

#include <algorithm>
#include <utility>

#include "level/zones/useful_pushes.hpp"

namespace leewave::detail {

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
  for (const std::int32_t ride : game_.graph().item_rides()) {
    if (ends_.contains(game_.graph().zone_at(game_.graph()[ride].cell))) ends_.insert(ride);
  }
}

bool WinSearch::is_possible(const GameState& from) {
  if (!game_.graph().is_reversible()) return decide(from);
  const bool possible = is_in_sight(from);
  entered_ |= best_case_.reached();
  return possible;
}

std::optional<ZonePlan> WinSearch::find_plan(const GameState& from) {
  return decide(from) ? std::optional{plan_of_path()} : std::nullopt;
}

std::optional<ZonePlan> WinSearch::guess_plan(const GameState& from) {
  const bool found = search(from, Pushes::planned, 4 * Game::kUsualPatience) == Truth::yes;
  return found ? std::optional{plan_of_path()} : std::nullopt;
}

ZonePlan WinSearch::plan_of_path() const {
  ZonePlan plan;
  for (const Fork& fork : path_) plan.push_back({fork.move, fork.state.used});
  if (last_move_.zone != kNone) plan.push_back({last_move_, ZoneSet{game_.graph()}});
  return plan;
}

/// `maybe` if it has tried that many states, or more in a large graph, or not every push.
Truth WinSearch::search(const GameState& from, Pushes pushes, std::size_t states) {
  pushes_ = pushes;
  skipped_pushes_ = false;
  is_proof_.push_back(true);
  path_.clear();
  bool found = visit(from, {});
  for (std::size_t left = states * (2 + (ranks_.size() / 64)); !found && !path_.empty() && left > 0;
       --left) {
    found = step_on(states);
  }
  return conclude(found);
}

/// Where moves can be undone, a state that the search has left may still lead to one on its path.
Truth WinSearch::conclude(bool found) {
  const bool has_cycles = !game_.graph().only_opens();
  is_proof_.back() = !skipped_pushes_ && (path_.empty() || !has_cycles);
  for (const Fork& fork : path_) {
    if (fork.answer != nullptr) *fork.answer = {found};
  }
  return truth_of(found || !path_.empty() || skipped_pushes_, found);
}

/// Tries the next move of the last state on the path, or takes that state off it.
bool WinSearch::step_on(std::size_t states) {
  Fork& fork = path_.back();
  if (fork.moves.empty() && std::exchange(fork.may_push, false)) {
    fork.runs = find_useful_pushes(game_, fork.state, 2 * states,
                                   [&](const GameState& state) { return is_in_sight(state); });
  }
  if (fork.moves.empty() && fork.runs.empty()) {
    path_.pop_back();
    return false;
  }
  GameState next = fork.state;
  ZoneMove move;
  if (fork.moves.empty()) {
    const std::vector<ZoneMove> run = std::move(fork.runs.back());
    fork.runs.pop_back();
    for (const ZoneMove push : std::span{run}.first(run.size() - 1)) {
      game_.enter(next, push);
      path_.push_back({next, push});
    }
    move = run.back();
  } else {
    move = fork.moves.back();
    fork.moves.pop_back();
  }
  game_.enter(next, move);
  return visit(std::move(next), move);
}

void WinSearch::note_entered() {
  const ZoneGraph& graph = game_.graph();
  for (const std::int32_t agent : areas_.leaders()) entered_ |= areas_.range(agent).set();
  for (const FreeAreas::Choice& choice : areas_.choices()) entered_.insert(choice.move.zone);
  for (const std::int32_t ride : graph.item_rides()) {
    if (entered_.contains(ride)) entered_.insert(graph.zone_at(graph[ride].cell));
  }
}

/// True if the aim is known to be within reach. Otherwise extends the path, if there is hope.
bool WinSearch::visit(GameState state, ZoneMove move) {
  areas_.settle(state, every_key_);
  note_entered();
  if (const auto finish = finishing_move(state)) {
    last_move_ = *finish;
    path_.push_back({std::move(state), move});
    return true;
  }
  if (!path_.empty() && (!path_.back().moves.empty() || path_.back().may_push) &&
      loses_nothing(path_.back().state, state, move)) {
    path_.back().drop_moves();
  }
  if (!game_.graph().only_opens()) drop_outdone_forks(state);
  const auto [entry, is_new] = answers_.try_emplace(areas_.code(state));
  Answer& answer = entry->second;
  if (answer.is_possible || is_proof_[answer.search]) return answer.is_possible;
  answer.search = static_cast<std::uint32_t>(is_proof_.size()) - 1;
  if (is_new) lease_.grow(entry_memory(entry->first));
  if (!has_hope(state)) return false;
  std::vector<ZoneMove> moves = useful_moves(state);
  const bool may_push =
      pushes_ == Pushes::planned && std::erase_if(moves, [&](ZoneMove each) {
                                      return game_.graph().yard_pushed_in(each.terms) != kNone;
                                    }) > 0;
  skipped_pushes_ = skipped_pushes_ || may_push;
  if (path_.size() == path_.capacity()) {
    lease_.grow((path_.size() + 1) * (state.memory() + bytes_of(moves)));
  }
  path_.push_back({std::move(state), move, std::move(moves), &answer, may_push});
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

bool WinSearch::has_hope(const GameState& state) {
  return is_in_sight(state) && (!door_bound_ || door_bound_->look(state, *in_sight_));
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

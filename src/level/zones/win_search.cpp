#include "level/zones/win_search.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>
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

Truth WinSearch::is_possible_within(const GameState& from, Work effort) {
  const Work first = game_.budget().work();
  door_bound_.reset();
  for (std::size_t states = game_.patience; game_.budget().work() - first < effort; states *= 4) {
    Truth found = search(from, Pushes::planned, states);
    if (found != Truth::maybe) return found;
    const bool has_pushes = skipped_pushes_;
    if (!door_bound_) door_bound_.emplace(game_, aim_, from);
    if (game_.graph().only_opens() && search_widely(from, 1 + (states / 16))) return Truth::yes;
    if (!from.values.empty() && is_ruled_out(from, states)) return Truth::no;
    if (has_pushes) found = search(from, Pushes::all, states);
    if (found != Truth::maybe) return found;
  }
  return Truth::maybe;
}

bool WinSearch::decide(const GameState& from) {
  return is_possible_within(from, std::numeric_limits<Work>::max()) == Truth::yes;
}

/// A beam search, which keeps the states with the most keys taken after each number of moves. It
/// finds the doors that pay best, where a depth-first search would be slow to undo its first.
bool WinSearch::search_widely(const GameState& from, std::size_t width) {
  struct Node {
    GameState state;
    ZoneMove move;
    std::size_t parent = 0;
  };
  Budget::Lease lease{game_.budget()};
  std::vector<Node> kept;
  std::vector<Node> next{{from}};
  std::unordered_set<StateCode> seen;
  while (!next.empty()) {
    std::vector<Node> row = std::exchange(next, {});
    std::ranges::stable_sort(row, {}, [](const Node& node) { return node.state.keys_left; });
    const std::size_t most = kept.size() + width;
    for (auto node = row.begin(); node != row.end() && kept.size() < most; ++node) {
      areas_.settle(node->state, every_key_);
      if (!seen.insert(areas_.code(node->state)).second) continue;
      if (finishing_move(node->state)) {
        std::vector<ZoneMove> moves{node->move};
        for (std::size_t at = node->parent; at != 0; at = kept[at].parent)
          moves.push_back(kept[at].move);
        return follow(from, std::move(moves));
      }
      if (!has_hope(node->state)) continue;
      for (const ZoneMove move : useful_moves(node->state)) {
        Node& child = next.emplace_back(Node{node->state, move, kept.size()});
        game_.enter(child.state, move);
        areas_.settle(child.state, every_key_);
      }
      lease.grow(4 * node->state.memory());
      kept.push_back(std::move(*node));
    }
  }
  return false;
}

/// Makes a way that is known to reach the aim the path. Its moves are the last first.
bool WinSearch::follow(const GameState& from, std::vector<ZoneMove> moves) {
  path_.clear();
  GameState state = from;
  for (moves.emplace_back(); !moves.empty(); moves.pop_back()) {
    if (moves.back().zone != kNone) game_.enter(state, moves.back());
    areas_.settle(state, every_key_);
    note_entered();
    answers_[areas_.code(state)].is_possible = true;
    path_.push_back({state, moves.back()});
  }
  last_move_ = finishing_move(state).value_or(ZoneMove{});
  return true;
}

bool WinSearch::has_hope(const GameState& state) {
  return is_in_sight(state) && (!door_bound_ || door_bound_->look(state, *in_sight_));
}

/// Each of these games allows all that the real one does, and has far fewer states.
bool WinSearch::is_ruled_out(const GameState& from, std::size_t states) {
  const ZoneGraph& graph = game_.graph();
  if (!with_same_keys_) {
    Game lasting = game_;
    if (!graph.spent_keys_may_hurt()) lasting.lasting_name = Game::kEveryName;
    with_lasting_keys_ = std::make_unique<WinSearch>(std::move(lasting), aim_);
    with_same_keys_ = std::make_unique<WinSearch>(game_, aim_);
  }
  const auto fails = [&](WinSearch& simpler, const auto& keeps) {
    const GameState state = Game::leaving_out(
        from, [&](std::int32_t variable) { return !keeps(graph.terms().variables()[variable]); });
    simpler.door_bound_.emplace(simpler.game_, simpler.aim_, state);
    return simpler.search(state, Pushes::all, states) == Truth::no;
  };
  const auto is_no_block = [](const Variable& variable) { return variable.yard == kNone; };
  if (fails(*with_lasting_keys_, is_no_block) ||
      fails(*with_same_keys_, [](const Variable&) { return false; }))
    return true;
  const std::int32_t yards = graph.cells().yards().count();
  for (std::int32_t yard = 0; yard < yards; ++yard) {
    if (fails(*with_lasting_keys_, [&](const Variable& variable) { return variable.yard == yard; }))
      return true;
  }
  return yards > 0 && fails(*with_same_keys_, is_no_block);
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

/// True if each variable is as it was, or has risen for good and cannot hurt.
bool WinSearch::is_no_worse(const GameState& before, const GameState& after) const {
  const auto variables = game_.graph().terms().variables();
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const Variable& variable = variables[index];
    if (before.values[index] != after.values[index] && (variable.falls || variable.may_hurt))
      return false;
  }
  return true;
}

/// An agent that is back where it was, with more keys and at no cost, can do again all that it has
/// done since. So the keys of a room with a switch are not taken in every order.
void WinSearch::drop_outdone_forks(const GameState& state) {
  const auto is_outdone = [&](const Fork& fork) {
    const GameState& before = fork.state;
    std::int32_t gained = before.keys_left - state.keys_left;
    for (std::int32_t agent = 0; agent < std::ssize(state.at); ++agent) {
      if (gained == 0 || !areas_.range(agent).contains(before.at[agent])) return false;
    }
    for (std::int32_t name = 0; name < std::ssize(state.held); ++name) {
      if (!game_.graph().may_hurt(name)) gained -= state.held[name] - before.held[name];
    }
    return gained == 0 && is_no_worse(before, state) &&
           std::ranges::all_of(game_.graph().zones_of(ZoneKind::door), [&](std::int32_t door) {
             return before.used.contains(door) == state.used.contains(door);
           });
  };
  game_.budget().spend(path_.size());
  for (auto fork = std::ranges::find_if(path_, is_outdone);
       fork != path_.end() && fork->state.keys_left > state.keys_left; ++fork) {
    fork->drop_moves();
  }
}

/// True if whatever could be done before the move can still be done, so that the other moves need
/// no trying: the agent can come back, and a door that it paid for was either no loss or repaid.
bool WinSearch::loses_nothing(const GameState& before, const GameState& after, ZoneMove move) {
  const ZoneGraph& graph = game_.graph();
  const Zone& entered = graph[move.zone];
  if (!areas_.range(move.agent).contains(before.at[move.agent]) || !is_no_worse(before, after))
    return false;
  if ((entered.kind == ZoneKind::key || entered.kind == ZoneKind::door) &&
      graph.may_hurt(entered.name))
    return false;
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
/// aim first. A prize is the aim, a key that lies out there, a door that acts at a distance, or a
/// zone from which a variable can be changed.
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
  trace_back(graph.zones_before_updates(), [](std::int32_t) { return true; });
}

/// Any other move can wait until an agent needs it on the way to a prize, when no fewer keys will
/// be held than if it had been made.
std::vector<ZoneMove> WinSearch::useful_moves(const GameState& state) {
  const ZoneGraph& graph = game_.graph();
  // One of several agents may have to get out of the way, or off a ride.
  const bool all_help = state.at.size() > 1 && !graph.only_opens();
  std::vector<std::pair<std::int32_t, ZoneMove>> ranked;
  for (const std::int32_t agent : areas_.leaders()) {
    trace_back_from_prizes(state, areas_.range(agent));
    std::int32_t rank = 0;
    for (const std::int32_t zone : useful_.zones()) ranks_[zone] = rank--;
    for (const auto& [move, is_idle] : areas_.choices()) {
      if (move.agent != agent || is_idle || (door_bound_ && door_bound_->is_too_dear(move.zone)))
        continue;
      if (useful_.contains(move.zone)) {
        const bool wastes = door_bound_ && door_bound_->waste(move.zone) > 0;
        ranked.emplace_back(ranks_[move.zone] + (wastes ? rank : 0), move);
      } else if (all_help || move.terms != kNone) {
        ranked.emplace_back(rank, move);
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

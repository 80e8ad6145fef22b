// Which moves a WinSearch need not try, and in what order it tries the others.
#include <algorithm>

#include "level/zones/win_search.hpp"

namespace leewave::detail {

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

}  // namespace leewave::detail

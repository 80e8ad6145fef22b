#include "check/report/explain.hpp"

#include <algorithm>

#include "check/halving.hpp"
#include "check/report/mechanisms.hpp"
#include "check/report/obstacles.hpp"
#include "level/model/wording.hpp"
#include "level/zones/unavoidable.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {
namespace {

constexpr std::size_t kMostSentences = 10;

template <class Explain>
std::vector<std::string> explain_first_few(std::span<const std::int32_t> zones, Explain explain) {
  std::vector<std::string> sentences;
  for (const std::int32_t zone : zones.first(std::min(zones.size(), kMostSentences))) {
    sentences.push_back(explain(zone));
  }
  if (zones.size() > kMostSentences) {
    sentences.push_back(std::to_string(zones.size() - kMostSentences) + " more cannot be reached");
  }
  return sentences;
}

/// Why the zone is out of sight, then why the key for that is, and so on.
template <class IsMissing>
std::vector<std::string> explain_chain(const Obstacles& obstacles, const ZoneGraph& graph,
                                       std::int32_t zone, IsMissing is_missing) {
  constexpr std::size_t kLongest = 3;
  ZoneFlood chain{graph};
  chain.add(zone);
  for (std::size_t next = 0; next < std::min(chain.zones().size(), kLongest - 1); ++next) {
    const std::optional<std::int32_t> name = obstacles.missing_name(chain.zones()[next]);
    const auto keys = graph.zones_of(ZoneKind::key);
    const auto key = std::ranges::find_if(
        keys, [&](std::int32_t each) { return graph[each].name == name && is_missing(each); });
    if (key != keys.end()) chain.add(*key);
  }
  return explain_first_few(chain.zones(), [&](auto link) { return obstacles.explain(link); });
}

/// What the goal needs and no play reaches; then the keys that would open the way there, and so on.
/// With `only_first`, only for the first thing that is needed, and one key for each door.
std::vector<std::string> explain_out_of_sight(const Game& game, const GameState& state,
                                              const ZoneSet& ruled_out, bool only_first) {
  const ZoneGraph& graph = game.graph();
  const Obstacles obstacles{game, state, ruled_out};
  const auto is_reached = [&](std::int32_t zone) {
    return obstacles.best_case().reached().contains(zone) || state.used.contains(zone);
  };
  const auto exits = graph.zones_of(ZoneKind::exit);
  ZoneFlood missing{graph};
  if (needs_exit(game.goal()) && std::ranges::none_of(exits, is_reached)) {
    for (const std::int32_t exit : exits) {
      if (!ruled_out.contains(exit)) missing.add(exit);
    }
  }
  const auto add_keys = [&](std::optional<std::int32_t> name) {
    for (const std::int32_t key : graph.zones_of(ZoneKind::key)) {
      if (!is_reached(key) && (!name || graph[key].name == name)) missing.add(key);
    }
  };
  if (needs_keys(game.goal())) add_keys(std::nullopt);
  if (only_first && !missing.zones().empty())
    return explain_chain(obstacles, graph, missing.zones().front(), [&](std::int32_t key) {
      return !is_reached(key) && !ruled_out.contains(key);
    });
  for (std::size_t next = 0; next < std::min(missing.zones().size(), kMostSentences); ++next) {
    const std::int32_t zone = missing.zones()[next];
    if (const auto name = obstacles.missing_name(zone)) add_keys(name);
    for (const std::int32_t lever : obstacles.missing_switches(zone)) missing.add(lever);
  }
  return explain_first_few(missing.zones(), [&](auto zone) { return obstacles.explain(zone); });
}

/// The keys and doors used up by a win that is given as few extra keys of one name as will do.
ZoneSet used_by_thriftiest_win(const Game& game, GameState state, std::int32_t name) {
  const auto doors = game.graph().zones_of(ZoneKind::door);
  std::int64_t prices = 0;
  for (const std::int32_t door : doors) prices += game.graph()[door].lock.price();
  while (state.held[name]++ < prices) {
    if (const auto plan = WinSearch{game, Aim::of_goal(game)}.find_plan(state)) {
      ZoneSet used{game.graph()};
      for (const Turn& turn : *plan) used |= turn.keys;
      return used;
    }
  }
  return ZoneSet{game.graph(), doors};
}

/// The closed doors of the lasting name on such a win, none of which it can do without.
std::vector<std::int32_t> doors_on_the_way(const Game& game, Game lasting, const GameState& state) {
  const ZoneGraph& graph = lasting.graph();
  const ZoneSet paid = used_by_thriftiest_win(game, state, lasting.lasting_name);
  std::vector<std::int32_t> doors;
  for (const std::int32_t door : graph.zones_of(ZoneKind::door)) {
    if (graph[door].name != lasting.lasting_name || graph[door].owner != door ||
        state.used.contains(door)) {
      continue;
    }
    if (paid.contains(door)) {
      doors.push_back(door);
    } else {
      lasting.barred.insert(door);
    }
  }
  const ZoneSet unavoidable = find_unavoidable(lasting, Aim::of_goal(lasting), state);
  std::vector<std::int32_t> in_doubt = doors;
  std::erase_if(in_doubt, [&](std::int32_t door) { return unavoidable.contains(door); });
  offer_by_halves(in_doubt, [&](std::span<const std::int32_t> group) {
    Game trial = lasting;
    trial.barred |= ZoneSet{graph, group};
    if (!can_win(trial, state)) return false;
    lasting = std::move(trial);
    return true;
  });
  std::erase_if(doors, [&](std::int32_t door) { return lasting.barred.contains(door); });
  return doors;
}

std::string explain_shortage(const Game& game, const Game& lasting, const GameState& state) {
  const ZoneGraph& graph = game.graph();
  const KeyName& name = graph.level().key_names()[lasting.lasting_name];
  std::vector<Cell> cells;
  std::int64_t demand = 0;
  for (const std::int32_t door : doors_on_the_way(game, lasting, state)) {
    cells.push_back(graph[door].cell);
    demand += graph[door].lock.price();
  }
  std::vector<std::int32_t> keys;
  std::ranges::copy_if(graph.zones_of(ZoneKind::key), std::back_inserter(keys), [&](auto key) {
    return graph[key].name == lasting.lasting_name && !state.used.contains(key);
  });
  std::int64_t supply = state.held[lasting.lasting_name] + std::ssize(keys);
  find_unreachable(game, state, keys, ZoneSet{graph}, [&](std::int32_t) { --supply; });

  const std::string needs =
      counted(std::ssize(cells), "door") + (cells.size() == 1 ? " needs " : " need ") +
      (demand == std::ssize(cells) ? a_key(name) : counted_keys(demand, name));
  const std::string lack = supply < demand
                               ? " and only " + std::to_string(supply) + " can be reached: "
                               : " and in every order the keys run out too soon: ";
  return needs + lack + listed_things(graph.level(), cells);
}

std::string one_ways(const ZoneGraph& graph) {
  const Level& level = graph.level();
  return level.special_cells().size() == level.one_way_cells().size() ? "one-way cells"
                                                                      : "one-way steps";
}

/// For a lone agent: a key that the goal cannot do without, and from which arrows allow no way on.
std::optional<std::string> explain_dead_end(const Game& game, const GameState& state) {
  const ZoneGraph& graph = game.graph();
  const auto thing = [&](std::int32_t zone) { return graph.level().describe(graph[zone].cell); };
  const auto flood = [&](std::span<const std::int32_t> from, Along along) {
    ZoneFlood found{graph};
    for (const std::int32_t zone : from) found.add(zone);
    game.budget().spend(found.spread(along, [](std::int32_t, const ZoneLink&) { return true; }));
    return found;
  };
  std::vector<std::int32_t> keys;
  std::ranges::copy_if(graph.zones_of(ZoneKind::key), std::back_inserter(keys),
                       [&](std::int32_t key) { return !state.used.contains(key); });
  const ZoneFlood before_exits = flood(graph.zones_of(ZoneKind::exit), Along::links_backwards);
  Game trial = game;
  trial.lasting_name = Game::kEveryName;
  for (const std::int32_t key : keys) {
    if (!needs_exit(game.goal()) || before_exits.contains(key)) continue;
    trial.barred.insert(key);
    if (!WinSearch{trial, Aim::of_goal(trial)}.is_in_sight(state)) {
      return thing(key) + " is needed, but " + one_ways(graph) + " leave no way from it to an exit";
    }
  }
  if (!needs_keys(game.goal())) return std::nullopt;
  for (const std::int32_t& key : keys) {
    const ZoneFlood after = flood({&key, 1}, Along::links);
    const ZoneFlood before = flood({&key, 1}, Along::links_backwards);
    for (const std::int32_t other : keys) {
      if (after.contains(other) || before.contains(other)) continue;
      return one_ways(graph) + " leave no way between " + thing(key) + " and " + thing(other) +
             ", and both are needed";
    }
  }
  return std::nullopt;
}

/// Everything that the goal needs is in sight, but no one play gets it all.
std::string explain_conflict(const Game& game, const GameState& state) {
  const auto names = game.graph().level().key_names();
  Game lasting = game;
  lasting.lasting_name = Game::kEveryName;
  if (!can_win(lasting, state)) {
    if (auto blame = blame_mechanisms(lasting, Aim::of_goal(game), state)) return std::move(*blame);
  } else if (game.graph().spent_keys_may_hurt()) {
    return "no order of picking keys up and spending them lets every ride end where it must";
  } else {
    for (lasting.lasting_name = 0; lasting.lasting_name < std::ssize(names);
         ++lasting.lasting_name) {
      if (names[lasting.lasting_name].consumable && can_win(lasting, state)) {
        return explain_shortage(game, lasting, state);
      }
    }
    return "keys of more than one name run out, in whichever order the doors are opened";
  }
  const auto dead_end = state.at.size() == 1 ? explain_dead_end(game, state) : std::nullopt;
  const std::string way = one_ways(game.graph());
  return dead_end.value_or("on every route, a " + way.substr(0, way.size() - 1) +
                           " cuts the player off from a key or an exit that is still needed");
}

}  // namespace

std::vector<std::string> explain_defeat(const Game& game, const GameState& state) {
  std::vector<std::string> reasons =
      explain_out_of_sight(game, state, ZoneSet{game.graph()}, false);
  if (reasons.empty()) reasons.push_back(explain_conflict(game, state));
  return reasons;
}

std::string explain_loss(const Game& game, const GameState& before, const GameState& after) {
  const ZoneGraph& graph = game.graph();
  BestCase best_case{game};
  best_case.look(before);
  ZoneSet lost_already{graph};
  for (std::int32_t zone = 0; zone < graph.size(); ++zone) {
    // A door that opens can let a diagonal by, even if nothing can enter it.
    const bool is_of_use =
        best_case.reached().contains(zone) ||
        (graph[zone].is_flank && game.may_enter(before, best_case.supply(), zone));
    if (!is_of_use) lost_already.insert(zone);
  }
  const std::vector<std::string> reasons = explain_out_of_sight(game, after, lost_already, true);
  if (reasons.empty()) return explain_conflict(game, after);
  // A gate that keeps a key from the player is news; another door or arrow is less so.
  std::string loss = reasons.front();
  for (std::size_t next = 1; !graph.terms().is_empty() && next < reasons.size(); ++next)
    loss += ": " + reasons[next];
  return loss;
}

std::vector<std::string> explain_unreachable(const Game& game,
                                             std::span<const std::int32_t> zones) {
  if (zones.empty()) return {};
  const GameState start = game.start();
  const Obstacles obstacles{game, start, ZoneSet{game.graph()}};
  Game lasting = game;
  lasting.lasting_name = Game::kEveryName;
  return explain_first_few(zones, [&](std::int32_t zone) {
    if (!obstacles.best_case().reached().contains(zone)) return obstacles.explain(zone);
    const Aim aim{.zones = {zone}};
    const std::string subject =
        game.graph().level().describe(game.graph()[zone].cell) + " is out of reach: ";
    if (WinSearch{lasting, aim}.is_possible(start)) return subject + "the keys run out on the way";
    return subject + blame_mechanisms(lasting, aim, start)
                         .value_or(one_ways(game.graph()) +
                                   " part it from the keys that the way there needs");
  });
}

}  // namespace leewave::detail

#include "level/zones/game.hpp"

#include <algorithm>

namespace leewave::detail {

Game Game::minding_exits() const {
  Game game = *this;
  game.stops_at_exits = needs_exit(goal_);
  return game;
}

GameState Game::start() const {
  const Level& level = graph().level();
  GameState state{.used = ZoneSet{graph()},
                  .held = std::vector<std::int32_t>(level.key_names().size()),
                  .keys_left = static_cast<std::int32_t>(level.keys().size())};
  for (const Cell cell : level.starts()) state.at.push_back(graph().zone_at(cell));
  state.values.resize(graph().terms().variables().size());
  for (const Counter counter : graph().rules().raised_at_first()) {
    const std::int32_t variable = graph().terms().variable_of(counter);
    if (variable != kNone) ++state.values[variable];
  }
  return state;
}

GameState Game::state_of(const Play& play) const {
  const Rules& rules = graph().rules();
  GameState state = start();
  for (const Cell key : play.pickups()) take(state, graph().zone_at(key));
  for (std::int32_t door = 0; door < std::ssize(rules.locks()); ++door) {
    if (play.value(rules.paid[door]) == 0) continue;
    enter(state, {0, graph().zone_at(rules.level().doors()[door].cells.front())});
  }
  std::ranges::transform(play.positions(), state.at.begin(),
                         [&](Cell cell) { return graph().zone_at(cell); });
  if (const std::optional<Step> next = play.dictated()) {
    state.at[next->agent] =
        graph().zone_of_ride(graph().cells().index_of({play.positions()[next->agent], next->cell}));
  }
  std::ranges::transform(graph().terms().variables(), state.values.begin(),
                         [&](const Variable& variable) { return play.value(variable.counter); });
  return state;
}

bool Game::holds(const GameState& state, std::span<const std::int32_t> held, const Fact& fact,
                 bool as_it_is) const {
  using enum Fact::Sort;
  if (fact.sort == never) return false;
  if (fact.sort == has_no_agent) return std::ranges::count(state.at, fact.index) == 0;
  if (fact.sort == holds_key) {
    return held[fact.index] > 0 && (as_it_is || !std::ranges::binary_search(withheld, fact.index));
  }
  const Zone& door = graph()[fact.index];
  if (!as_it_is && barred.contains(door.owner)) return false;
  return state.used.contains(door.owner) ||
         (door.lock.fits(held[door.name]) &&
          (fact.sort == door_can_be_entered || !spends_keys(door)));
}

void Game::enter(GameState& state, ZoneMove move) const {
  const Zone& zone = graph()[move.zone];
  state.at[move.agent] = move.zone;
  if (zone.kind == ZoneKind::key) take(state, zone.owner);
  if (move.terms != kNone) {
    std::vector<Update> updates;
    std::ranges::copy_if(graph().terms().updates(move.terms), std::back_inserter(updates),
                         [&](const Update& update) { return applies(state, update); });
    for (const Update& update : updates) state.values[update.variable] += update.change;
  }
  if (spends_keys(zone) && state.used.insert(zone.owner))
    state.held[zone.name] -= zone.lock.price();
}

void Game::take(GameState& state, std::int32_t key) const {
  if (!state.used.insert(key)) return;
  ++state.held[graph()[key].name];
  --state.keys_left;
}

bool Game::is_over(const GameState& state) const {
  const auto is_exit = [&](std::int32_t zone) { return graph()[zone].kind == ZoneKind::exit; };
  return is_met(goal_, state.keys_left == 0, std::ranges::any_of(state.at, is_exit));
}

Aim Aim::of_goal(const Game& game) {
  const auto exits = game.graph().zones_of(ZoneKind::exit);
  Aim aim{needs_keys(game.goal())};
  if (needs_exit(game.goal())) aim.zones.assign(exits.begin(), exits.end());
  return aim;
}

GameState Game::leaving_out(GameState state, const std::function<bool(std::int32_t)>& is_left_out) {
  for (std::int32_t variable = 0; variable < std::ssize(state.values); ++variable) {
    if (is_left_out(variable)) state.values[variable] = kAnyValue;
  }
  return state;
}

}  // namespace leewave::detail

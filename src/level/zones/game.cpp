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
  return state;
}

void Game::enter(GameState& state, ZoneMove move) const {
  const Zone& zone = graph()[move.zone];
  state.at[move.agent] = move.zone;
  if (zone.kind == ZoneKind::key) take(state, move.zone);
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

}  // namespace leewave::detail

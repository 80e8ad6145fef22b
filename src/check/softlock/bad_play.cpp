#include "check/softlock/bad_play.hpp"

#include <algorithm>
#include <unordered_set>

#include "check/softlock/softlock.hpp"

namespace leewave::detail {

namespace {

/// In a random order, but that pushes in `yard` come first, so that a plan stays in one place.
std::vector<ZoneMove> shuffled_moves(const Game& game, const FreeAreas& areas, std::int32_t yard,
                                     std::minstd_rand& random) {
  std::vector<ZoneMove> moves;
  for (const FreeAreas::Choice& choice : areas.choices()) {
    moves.push_back(choice.move);
    std::swap(moves.back(), moves[random() % moves.size()]);
  }
  std::stable_partition(moves.begin(), moves.end(), [&](ZoneMove move) {
    return yard != kNone && game.graph().yard_pushed_in(move.terms) == yard;
  });
  return moves;
}

}  // namespace

std::optional<ZonePlan> play_badly(const Game& game, WinSearch& win, const DeadEnd& end,
                                   std::minstd_rand& random) {
  const ZoneGraph& graph = game.graph();
  Game played = game.minding_exits();
  played.barred = end.barred;
  std::optional<ZonePlan> plan = WinSearch{played, {.zones = {end.zone}}}.guess_plan(game.start());
  if (!plan || !follow_plan(played, *plan)) return std::nullopt;
  plan = without_needless_keys(played, std::move(*plan));
  GameState state = follow_plan(played, *plan).value_or(GameState{});
  ZoneSet keys{graph, graph.zones_of(ZoneKind::key)};
  keys -= end.barred;
  FreeAreas areas{played};
  if (win.is_in_sight(state)) areas.settle(state, keys);
  plan->back().keys = state.used;
  if (played.is_over(state)) return std::nullopt;
  std::unordered_set<StateCode> seen;
  const auto try_move = [&](ZoneMove move) {
    GameState next = state;
    played.enter(next, move);
    areas.settle(next, keys);
    if (played.is_over(next) || !seen.insert(areas.code(next)).second) return false;
    plan->push_back({move, next.used});
    state = std::move(next);
    return true;
  };
  for (std::int32_t left = 4 * graph.size(); left > 0 && win.is_in_sight(state); --left) {
    const std::int32_t yard = graph.yard_pushed_in(plan->back().move.terms);
    if (std::ranges::none_of(shuffled_moves(game, areas, yard, random), try_move)) break;
  }
  return win.is_possible(state) ? std::nullopt : plan;
}

}  // namespace leewave::detail

#include "check/plan.hpp"

#include "check/errand_walker.hpp"

namespace leewave::detail {

std::optional<GameState> follow_plan(const Game& game, const ZonePlan& plan,
                                     std::vector<Errand>* errands) {
  Scene scene{game};
  GameState state = game.start();
  for (const auto& [move, keys] : plan) {
    if (move.zone != kNoZone) {
      if (!scene.offers(move) || (game.stops_at_exits && game.is_over(state))) return std::nullopt;
      game.enter(state, move);
      if (errands != nullptr) errands->push_back({move.agent, {move.zone}});
    }
    scene.settle(state, keys, errands);
  }
  return state;
}

std::vector<Step> walk_plan(const Game& game, const ZonePlan& plan) {
  std::vector<Errand> errands;
  follow_plan(game, plan, &errands);
  ErrandWalker walker{game};
  for (const Errand& errand : errands) walker.run(errand);
  return walker.take_steps();
}

}  // namespace leewave::detail

#include "check/softlock/last_slip.hpp"

namespace leewave::detail {

std::optional<ZonePlan> find_last_slip(const Game& game, WinSearch& win, ZonePlan winning,
                                       Work effort) {
  const Game played = game.minding_exits();
  FreeAreas areas{played};
  const Work until = game.budget().work() + effort;
  for (; !winning.empty() && game.budget().work() < until; winning.pop_back()) {
    std::optional<GameState> state = follow_plan(played, winning);
    if (!state || played.is_over(*state)) continue;
    areas.settle(*state, winning.back().keys);
    for (const FreeAreas::Choice& choice : areas.choices()) {
      GameState next = *state;
      played.enter(next, choice.move);
      if (win.is_possible_within(next, effort / 8) != Truth::no) continue;
      winning.push_back({choice.move, next.used});
      return winning;
    }
  }
  return std::nullopt;
}

}  // namespace leewave::detail

#include "check/find_win.hpp"

#include "check/quest.hpp"

namespace leewave::detail {

std::optional<std::vector<Step>> find_win(const Level& level, Movement movement, Goal goal,
                                          Budget& budget) {
  try {
    Meter meter{budget};
    Meter::Lease lease{meter};
    lease.grow(ZoneGraph::memory_needed(level, movement));
    const ZoneGraph graph{level, movement};
    const Game game{graph, goal, meter};
    const std::optional<ZonePlan> plan = Quest{game, Aim::of_goal(game)}.find_plan(game.start());
    if (!plan) return std::nullopt;
    return walk_plan(game, *plan);
  } catch (const BudgetSpent&) {
    return std::nullopt;
  }
}

}  // namespace leewave::detail

#include "route/single_steps.hpp"

#include <algorithm>

#include "level/rules.hpp"

namespace leewave::detail {
namespace {

bool is_walkable(const Level& level, Cell cell) {
  return level.shape().contains(cell) && level.kind(cell) != Kind::wall;
}

}  // namespace

void append_single_steps(const Level& level, Movement movement, Cell from, Direction direction,
                         std::vector<SingleStep>& out) {
  if (!may_step(level, movement.corners, from, direction, Locks::open)) return;
  const Cell to = from + offset(direction);
  const auto add = [&](Guards guards) {
    out.push_back({from, to, step_cost(level, movement, direction, to), guards});
  };
  if (!is_diagonal(direction) ||
      may_step(level, movement.corners, from, direction, Locks::closed)) {
    add(kUnguarded);
    return;
  }

  const auto is_enough = [&](Cell opened) {
    const auto is_closed = [opened](Cell flank) { return flank != opened; };
    return judge_step(level, movement.corners, from, direction, is_closed) == Violation::none;
  };
  const auto [a, b] = flanks_of(from, direction);
  if (is_enough(a)) add({level.item_at(a), kNone});
  if (is_enough(b)) add({level.item_at(b), kNone});
  if (!is_enough(a) && !is_enough(b)) add({level.item_at(a), level.item_at(b)});
}

std::vector<SingleStep> guarded_steps(const Level& level, Movement movement) {
  std::vector<SingleStep> steps;
  if (movement.moves == Moves::four) return steps;

  // A diagonal that passes a door begins straight beside it.
  std::vector<Cell> beside;
  for (const Door& door : level.doors()) {
    for (const Cell cell : door.cells) {
      for (int side = 0; side < 4; ++side) {
        const Cell from = cell + offset(static_cast<Direction>(side));
        if (is_walkable(level, from)) beside.push_back(from);
      }
    }
  }
  std::ranges::sort(beside);
  beside.erase(std::ranges::unique(beside).begin(), beside.end());

  for (const Cell from : beside) {
    for (int diagonal = 4; diagonal < 8; ++diagonal) {
      append_single_steps(level, movement, from, static_cast<Direction>(diagonal), steps);
    }
  }
  std::erase_if(steps, [](const SingleStep& step) { return step.guards == kUnguarded; });
  return steps;
}

}  // namespace leewave::detail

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
  const Cell to = from + offset(direction);
  if (!is_walkable(level, to) || !follows_arrows(direction, level.arrow(from), level.arrow(to))) {
    return;
  }
  const auto add = [&](Guards guards) {
    out.push_back({from, to, step_cost(level, movement, direction, to), guards});
  };

  const Cell cell_a{from.row, to.col};
  const Cell cell_b{to.row, from.col};
  const Flank a = flank_of(level.kind(cell_a), Flank::closed_lock);
  const Flank b = flank_of(level.kind(cell_b), Flank::closed_lock);
  const Corners corners = movement.corners;
  if (!is_diagonal(direction) || may_pass_between(corners, a, b)) {
    add(kUnguarded);
    return;
  }

  const bool a_is_enough = a == Flank::closed_lock && may_pass_between(corners, Flank::open, b);
  const bool b_is_enough = b == Flank::closed_lock && may_pass_between(corners, a, Flank::open);
  if (a_is_enough) add({level.item_at(cell_a), kNone});
  if (b_is_enough) add({level.item_at(cell_b), kNone});
  if (!a_is_enough && !b_is_enough && a == Flank::closed_lock && b == Flank::closed_lock) {
    add({level.item_at(cell_a), level.item_at(cell_b)});
  }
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

#include "level/play.hpp"

#include <cstdlib>

#include "level/rules.hpp"

namespace leewave::detail {

Play::Play(const Level& level, Movement movement, Goal goal)
    : level_{level},
      movement_{movement},
      goal_{goal},
      positions_(level.starts().begin(), level.starts().end()),
      held_(level.key_names().size()),
      taken_(level.keys().size()),
      paid_(level.doors().size()),
      keys_left_{level.keys().size()} {}

bool Play::is_won() const { return is_met(goal_, has_every_key(), agents_on_exits_ > 0); }

bool Play::is_closed_lock(Cell cell) const {
  if (level_.kind(cell) != Kind::lock) return false;
  const std::int32_t index = level_.item_at(cell);
  const Door& door = level_.doors()[index];
  return keys_spent(level_, door) > 0 ? !paid_[index] : !unlocks(door, held_[door.name]);
}

bool Play::changes_keys(Cell cell) const {
  return level_.kind(cell) == Kind::key ? !taken_[level_.item_at(cell)] : is_closed_lock(cell);
}

Violation Play::judge(Step step) const {
  if (is_won()) return Violation::after_goal;
  if (step.agent < 0 || step.agent >= std::ssize(positions_)) return Violation::no_such_agent;
  if (!level_.shape().contains(step.cell)) return Violation::outside;
  const Cell from = positions_[step.agent];
  const Direction direction = step_between(level_, from, step.cell);
  if (direction == Direction::portal) return Violation::none;
  if (static_cast<int>(direction) >= movement_.directions()) return Violation::not_adjacent;
  return judge(from, direction);
}

Violation Play::judge(Cell from, Direction direction) const {
  const Violation violation = judge_step(level_, movement_.corners, from, direction,
                                         [this](Cell flank) { return is_closed_lock(flank); });
  // A door that cannot be entered is a better reason than the corner on the way to it.
  if (violation != Violation::none && violation != Violation::corner) return violation;
  const Cell to = from + offset(direction);
  if (!is_closed_lock(to)) return violation;
  const Door& door = level_.doors()[level_.item_at(to)];
  return unlocks(door, held_[door.name]) ? violation : Violation::lock;
}

std::size_t Play::cross_floor(std::span<const Step> steps, double& cost) {
  if (steps.empty() || judge(steps.front()) != Violation::none) return 0;
  const std::int32_t mover = steps.front().agent;
  Cell here = positions_[mover];
  if (level_.kind(here) == Kind::exit) return 0;
  const Shape shape = level_.shape();
  std::size_t taken = 0;
  double total = cost;
  for (const auto& [agent, cell] : steps) {
    if (agent != mover || !shape.contains(cell) || level_.kind(cell) != Kind::floor ||
        level_.thin_walls(cell) != 0 ||
        std::abs(cell.row - here.row) + std::abs(cell.col - here.col) != 1) {
      break;
    }
    here = cell;
    ++total;
    ++taken;
  }
  positions_[mover] = here;
  cost = total;
  return taken;
}

double Play::take(Step step) {
  const Cell to = step.cell;
  Cell& position = positions_[step.agent];
  const Direction direction = step_between(level_, position, to);
  if (level_.kind(position) == Kind::exit) --agents_on_exits_;
  if (level_.kind(to) == Kind::exit) ++agents_on_exits_;
  position = to;

  if (changes_keys(to)) {
    const std::int32_t item = level_.item_at(to);
    if (level_.kind(to) == Kind::key) {
      taken_[item] = true;
      ++held_[level_.keys()[item].name];
      --keys_left_;
    } else {
      paid_[item] = true;
      held_[level_.doors()[item].name] -= keys_spent(level_, level_.doors()[item]);
    }
  }
  return step_cost(level_, movement_, direction, to);
}

}  // namespace leewave::detail

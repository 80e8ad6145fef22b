// The rules of play. Replay, solve and check all take them from here.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/step_rules.hpp"
#include "leewave/level.hpp"
#include "leewave/replay.hpp"

namespace leewave::detail {

/// True if a player who holds `held` keys of its name may enter a door that is not yet open.
constexpr bool unlocks(const Door& door, std::int32_t held) { return held >= door.count; }

/// The keys that the first entry into `door` uses up.
///
/// A door that uses some is closed until it has been entered, and open for good after that. Any
/// other door is open exactly while the keys held unlock it, which also lasts for good.
inline std::int32_t keys_spent(const Level& level, const Door& door) {
  return level.key_names()[door.name].consumable ? door.count : 0;
}

/// The keys that a search must count as spent. No other door misses the keys of a name that has
/// only one, so with four moves, where it makes no difference when a door opens, those are none.
class DoorPrices {
 public:
  DoorPrices(const Level& level, Movement movement) : level_{level} {
    if (level.options().consumable.empty() || movement.moves != Moves::four) return;
    doors_of_name_.resize(level.key_names().size());
    for (const Door& door : level.doors()) ++doors_of_name_[door.name];
  }

  std::int32_t of(const Door& door) const {
    return !doors_of_name_.empty() && doors_of_name_[door.name] == 1 ? 0 : keys_spent(level_, door);
  }

 private:
  const Level& level_;
  std::vector<std::int32_t> doors_of_name_;
};

constexpr bool needs_keys(Goal goal) { return goal != Goal::exit; }
constexpr bool needs_exit(Goal goal) { return goal != Goal::keys; }

/// `on_exit` is true if any agent stands on an exit, not only the one that moved last.
constexpr bool is_met(Goal goal, bool has_every_key, bool on_exit) {
  return (has_every_key || !needs_keys(goal)) && (on_exit || !needs_exit(goal));
}

/// One of the two cells beside a diagonal step, as it is before the step.
enum class Flank : std::uint8_t { open, wall, closed_lock };

/// A closed lock counts as a wall, except that no step squeezes past one.
constexpr bool may_pass_between(Corners corners, Flank a, Flank b) {
  const int blocked = static_cast<int>(a != Flank::open) + static_cast<int>(b != Flank::open);
  const bool past_lock = a == Flank::closed_lock || b == Flank::closed_lock;
  return may_pass_corner(corners, blocked) && (blocked < 2 || !past_lock);
}

/// True if the arrows of the cells that a step leaves and enters both allow it.
constexpr bool follows_arrows(Direction step, Direction leaving, Direction entering) {
  return !goes_against(step, leaving) && !goes_against(step, entering);
}

/// The side that a straight step leaves by, or the two that meet in the corner of a diagonal one.
constexpr Sides sides_toward(Direction step) {
  const auto [rows, cols] = offset(step);
  return (rows == 0 ? 0 : side(direction_of({rows, 0}))) |
         (cols == 0 ? 0 : side(direction_of({0, cols})));
}

/// True if a step to a neighbour crosses a thin wall, or passes a corner that one touches. Of the
/// four borders that meet in a corner, two are sides of the cell left and two of the one entered.
inline bool meets_thin_wall(const Level& level, Cell from, Direction step) {
  return level.has_thin_walls() &&
         ((level.thin_walls(from) & sides_toward(step)) != 0 ||
          (level.thin_walls(from + offset(step)) & sides_toward(opposite(step))) != 0);
}

/// The two cells beside a diagonal step.
constexpr std::array<Cell, 2> flanks_of(Cell from, Direction step) {
  const Cell to = from + offset(step);
  return {{{from.row, to.col}, {to.row, from.col}}};
}

/// The rule that a step from an open cell to one of its eight neighbours breaks, if any.
/// `is_closed(cell)` is asked of the locks beside a diagonal. Whether a door may be entered is left
/// to `unlocks`.
template <class IsClosed>
Violation judge_step(const Level& level, Corners corners, Cell from, Direction step,
                     IsClosed is_closed) {
  const Cell to = from + offset(step);
  if (!level.shape().contains(to)) return Violation::outside;
  if (level.kind(to) == Kind::wall) return Violation::wall;
  if (meets_thin_wall(level, from, step)) return Violation::thin_wall;
  if (!follows_arrows(step, level.arrow(from), level.arrow(to))) return Violation::one_way;
  if (!is_diagonal(step)) return Violation::none;
  const auto flank = [&](Cell cell) {
    if (level.kind(cell) == Kind::lock && is_closed(cell)) return Flank::closed_lock;
    return level.kind(cell) == Kind::wall ? Flank::wall : Flank::open;
  };
  const auto [a, b] = flanks_of(from, step);
  return may_pass_between(corners, flank(a), flank(b)) ? Violation::none : Violation::corner;
}

/// True if that step is legal while all the locks beside it are as `locks` has them.
inline bool may_step(const Level& level, Corners corners, Cell from, Direction step, Locks locks) {
  const auto is_closed = [locks](Cell) { return locks == Locks::closed; };
  return judge_step(level, corners, from, step, is_closed) == Violation::none;
}

/// The step from one cell of the level to another: Direction::portal between two ends of one, and
/// Direction::none unless they are neighbours.
inline Direction step_between(const Level& level, Cell from, Cell to) {
  const bool is_portal = level.kind(from) == Kind::portal && level.kind(to) == Kind::portal &&
                         from != to && level.item_at(from) == level.item_at(to);
  return is_portal ? Direction::portal : direction_of(to - from);
}

/// What a step into `to` costs. `step` may be Direction::portal.
inline double step_cost(const Level& level, Movement movement, Direction step, Cell to) {
  return (is_diagonal(step) ? movement.diagonal_length() : 1.0) * level.cost(to);
}

}  // namespace leewave::detail

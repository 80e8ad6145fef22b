// The rules of play. Replay, solve and check all take them from here.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/step_rules.hpp"
#include "leewave/level.hpp"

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

/// What a cell is as a flank, given what it is if it is a lock.
constexpr Flank flank_of(Kind kind, Flank lock) {
  if (kind == Kind::lock) return lock;
  return kind == Kind::wall ? Flank::wall : Flank::open;
}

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

// The rules of play. Replay, solve and check all take them from here.
#pragma once

#include <cstdint>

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

/// What a step into `to` costs. `step` may be Direction::portal.
inline double step_cost(const Level& level, Movement movement, Direction step, Cell to) {
  return (is_diagonal(step) ? movement.diagonal_length() : 1.0) * level.cost(to);
}

}  // namespace leewave::detail

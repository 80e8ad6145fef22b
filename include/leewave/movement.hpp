// The steps that an agent may take, and how long they are.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string_view>

#include "leewave/cell.hpp"
#include "leewave/names.hpp"

namespace leewave {

enum class Moves : std::uint8_t { four = 4, eight = 8 };

/// The length of a diagonal step.
enum class Diagonal : std::uint8_t { sqrt2, one };
constexpr auto names_of(Diagonal /*any*/) { return name_list("sqrt2", "one"); }

/// How many of the two cells beside a diagonal step may be walls: none, one or both.
enum class Corners : std::uint8_t { never, cut, squeeze };
constexpr auto names_of(Corners /*any*/) { return name_list("never", "cut", "squeeze"); }

struct Movement;

/// As much of a movement as was asked for. What is left out comes from the level, or is the
/// default.
struct MovementOptions {
  std::optional<Moves> moves;
  std::optional<Diagonal> diagonal;
  std::optional<Corners> corners;

  /// These options, and those of `own` in place of the ones left out. Four moves have no use for
  /// the `diagonal` and `corners` of `own`, and drop them.
  MovementOptions over(MovementOptions own) const;
  /// With the defaults in place of what is left out. Throws as Movement::validate does.
  Movement or_defaults() const;
  /// Throws Error if the options contradict each other, whatever the level.
  void validate() const;

  friend constexpr bool operator==(const MovementOptions&, const MovementOptions&) = default;
};

/// `diagonal` and `corners` need eight moves; with four, any but their defaults are refused.
struct Movement {
  Moves moves = Moves::four;
  Diagonal diagonal = Diagonal::sqrt2;
  Corners corners = Corners::never;

  /// Throws Error, naming the option, if one of them would have no effect.
  void validate() const;

  /// A whole movement leaves nothing to the level.
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr operator MovementOptions() const { return {moves, diagonal, corners}; }

  constexpr int directions() const { return static_cast<int>(moves); }
  constexpr bool has_whole_lengths() const {
    return moves == Moves::four || diagonal == Diagonal::one;
  }
  constexpr double diagonal_length() const {
    return diagonal == Diagonal::one ? 1.0 : std::numbers::sqrt2;
  }

  friend constexpr bool operator==(const Movement&, const Movement&) = default;
};

/// The four straight steps, then the four diagonals. `portal` and `none` appear in flow fields.
enum class Direction : std::uint8_t {
  up,
  down,
  left,
  right,
  up_left,
  down_right,
  up_right,
  down_left,
  portal,
  none,
};
constexpr auto names_of(Direction /*any*/) {
  return name_list("up", "down", "left", "right", "up_left", "down_right", "up_right", "down_left",
                   "portal", "none");
}

/// What a step in `direction` adds to a cell; zero for `portal` and `none`.
constexpr Cell offset(Direction direction) {
  constexpr std::array<Cell, 10> kOffsets{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}, {0, 0}, {0, 0}}};
  return kOffsets[static_cast<std::size_t>(direction)];
}

/// The direction whose offset is `step`; `none` if there is no such direction.
constexpr Direction direction_of(Cell step) {
  using enum Direction;
  constexpr std::array<Direction, 9> kDirections{up_left, up,        up_right, left,      none,
                                                 right,   down_left, down,     down_right};
  const Cell place = step + Cell{1, 1};
  return Shape{3, 3}.contains(place) ? kDirections[Shape{3, 3}.index(place)] : none;
}

/// The way back, for the eight directions that have one.
constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 1U);
}

constexpr bool is_diagonal(Direction direction) {
  return direction >= Direction::up_left && direction <= Direction::down_left;
}

/// Each throws Error, listing the choices, for anything else. Arrows and sides are straight.
Moves parse_moves(int count);
Diagonal parse_diagonal(std::string_view name);
Corners parse_corners(std::string_view name);
Direction parse_arrow(std::string_view name);
Direction parse_side(std::string_view name);

}  // namespace leewave

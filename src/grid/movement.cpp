#include "leewave/movement.hpp"

#include <span>
#include <string>

#include "leewave/error.hpp"

namespace leewave {
namespace {

constexpr std::array<std::string_view, 2> kDiagonalNames{"sqrt2", "one"};
constexpr std::array<std::string_view, 3> kCornerNames{"never", "cut", "squeeze"};
constexpr std::array<std::string_view, 10> kDirectionNames{
    "up",         "down",     "left",      "right",  "up_left",
    "down_right", "up_right", "down_left", "portal", "none"};

template <class Enum>
Enum parse_choice(std::string_view option, std::span<const std::string_view> names,
                  std::string_view name) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
    if (i > 0) choices += i + 1 < names.size() ? ", " : " or ";
    choices += names[i];
  }
  throw Error{std::string{option} + " is '" + std::string{name} + "'; give " + choices};
}

}  // namespace

void Movement::validate() const {
  if (parse_moves(directions()) == Moves::eight) return;
  if (diagonal != Diagonal::sqrt2) throw Error{"diagonal has no effect with 4 moves; use 8 moves"};
  if (corners != Corners::never) throw Error{"corners has no effect with 4 moves; use 8 moves"};
}

MovementOptions MovementOptions::over(MovementOptions own) const {
  if (moves == Moves::four) return *this;
  if (moves) own.moves = moves;
  if (diagonal) own.diagonal = diagonal;
  if (corners) own.corners = corners;
  return own;
}

Movement MovementOptions::or_defaults() const {
  const Movement usual;
  const Movement movement{moves.value_or(usual.moves), diagonal.value_or(usual.diagonal),
                          corners.value_or(usual.corners)};
  movement.validate();
  return movement;
}

void MovementOptions::validate() const {
  if (moves) or_defaults();
}

std::string_view to_string(Diagonal diagonal) {
  return kDiagonalNames.at(static_cast<std::size_t>(diagonal));
}

std::string_view to_string(Corners corners) {
  return kCornerNames.at(static_cast<std::size_t>(corners));
}

std::string_view to_string(Direction direction) {
  return kDirectionNames.at(static_cast<std::size_t>(direction));
}

Moves parse_moves(int count) {
  if (count != 4 && count != 8) throw Error{"moves is " + std::to_string(count) + "; give 4 or 8"};
  return static_cast<Moves>(count);
}

Diagonal parse_diagonal(std::string_view name) {
  return parse_choice<Diagonal>("diagonal", kDiagonalNames, name);
}

Corners parse_corners(std::string_view name) {
  return parse_choice<Corners>("corners", kCornerNames, name);
}

Direction parse_arrow(std::string_view name) {
  return parse_choice<Direction>("one_way", std::span{kDirectionNames}.first(4), name);
}

Direction parse_side(std::string_view name) {
  return parse_choice<Direction>("a thin wall's side", std::span{kDirectionNames}.first(4), name);
}

}  // namespace leewave

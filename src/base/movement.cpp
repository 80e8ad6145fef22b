#include "leewave/movement.hpp"

#include <span>
#include <string>

#include "leewave/error.hpp"

namespace leewave {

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

Moves parse_moves(int count) {
  if (count != 4 && count != 8) throw Error{"moves is " + std::to_string(count) + "; give 4 or 8"};
  return static_cast<Moves>(count);
}

Diagonal parse_diagonal(std::string_view name) { return parse_name<Diagonal>(name, "diagonal"); }

Corners parse_corners(std::string_view name) { return parse_name<Corners>(name, "corners"); }

Direction parse_arrow(std::string_view name) {
  return static_cast<Direction>(
      index_of_name(std::span{kNames<Direction>}.first(4), name, "one_way"));
}

Direction parse_side(std::string_view name) {
  return static_cast<Direction>(
      index_of_name(std::span{kNames<Direction>}.first(4), name, "a thin wall's side"));
}

}  // namespace leewave

// Taking meanings apart, and laying one on another.
#pragma once

#include <optional>
#include <string>

#include "leewave/legend.hpp"

namespace leewave::io {

/// True for what is painted on the grid, and false for items, which become objects on it.
inline bool is_terrain(const Meaning& meaning) {
  using enum Kind;
  const Kind kind = meaning.kind;
  return kind == floor || kind == wall || kind == cost || kind == one_way || kind == needs ||
         kind == ice || kind == conveyor || kind == fragile;
}

constexpr bool has_flag(Kind kind) {
  return kind == Kind::lever || kind == Kind::gate || kind == Kind::plate;
}

/// The name of the flag, for a part that has one.
inline std::string& flag_name(Meaning& meaning, Kind part) {
  if (part == Kind::gate) return meaning.gate_name;
  return part == Kind::lever ? meaning.switch_name : meaning.plate_name;
}

bool has_part(const Meaning& meaning, Kind kind);
/// Meaning::ignore if nothing is left.
Meaning without_part(const Meaning& meaning, Kind kind);

/// `top`, with the rules of the ground under it that it has none of its own for: a key in a lake
/// needs what the lake needs, but stairs on ice are not slippery. A plain cost is replaced.
Meaning laid_on(Meaning top, const Meaning& ground);

/// True for terrain with a rule of its own, such as water or ice. A cost is none.
inline bool is_ruled_ground(const Meaning& meaning) {
  return meaning.kind > Kind::cost && is_terrain(meaning);
}

/// The rule of the ground that laid_on would lose, other than a cost, or ice or a conveyor under a
/// link or a portal.
std::optional<Meaning> rule_lost_under(const Meaning& top, const Meaning& ground);

/// What to say of it. `place` is the cell.
std::string describe_lost_rule(const std::string& label, const Meaning& lost,
                               const std::string& place);

}  // namespace leewave::io

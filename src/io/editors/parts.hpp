// Taking meanings apart, and laying one on another.
#pragma once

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

}  // namespace leewave::io

#include "io/editors/parts.hpp"

#include <algorithm>

namespace leewave::io {
namespace {

bool moves_player_on(const Meaning& is) {
  return is.link || is.is_ice || is.conveyor != Direction::none || !is.portal_name.empty();
}

}  // namespace

bool has_part(const Meaning& meaning, Kind kind) {
  return meaning.kind == kind || std::ranges::count(meaning.parts(), kind, &Meaning::kind) > 0;
}

Meaning without_part(const Meaning& meaning, Kind kind) {
  Meaning rest;
  for (const Meaning& part : meaning.parts()) {
    if (part.kind != kind) rest = rest.with(part);
  }
  return rest.kind == Kind::floor ? Meaning::ignore() : rest;
}

Meaning laid_on(Meaning top, const Meaning& ground) {
  if (ground.kind <= Kind::cost || !is_terrain(ground) || top.kind == Kind::wall) return top;
  for (const Meaning& part : ground.parts()) {
    if (has_part(top, part.kind) || (moves_player_on(top) && moves_player_on(part))) continue;
    top = top.with(part);
  }
  return top;
}

}  // namespace leewave::io

#include "io/editors/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "leewave/io/words.hpp"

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
  if (!is_ruled_ground(ground) || top.kind == Kind::wall) return top;
  for (const Meaning& part : ground.parts()) {
    if (has_part(top, part.kind) || (moves_player_on(top) && moves_player_on(part))) continue;
    top = top.with(part);
  }
  return top;
}

std::optional<Meaning> rule_lost_under(const Meaning& top, const Meaning& ground) {
  if (!is_ruled_ground(ground) || top.kind == Kind::wall) return std::nullopt;
  const bool is_way_out = top.link || !top.portal_name.empty();
  const std::vector<Meaning> kept = laid_on(top, ground).parts();
  for (const Meaning& part : ground.parts()) {
    if (part.kind == Kind::cost || (is_way_out && moves_player_on(part))) continue;
    if (std::ranges::count(kept, part) == 0) return part;
  }
  return std::nullopt;
}

std::string describe_lost_rule(const std::string& label, const Meaning& lost,
                               const std::string& place) {
  return printable(fmt::format(
      "{} lies on ground that is read as {} at {}, and a cell cannot have both rules; take one of "
      "them away there",
      label, to_string(lost), place));
}

}  // namespace leewave::io

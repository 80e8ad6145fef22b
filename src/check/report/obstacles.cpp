#include "check/report/obstacles.hpp"

#include <algorithm>
#include <stdexcept>

#include "level/model/typos.hpp"
#include "level/model/wording.hpp"

namespace leewave::detail {
namespace {

/// No step passes between two such cells, in either direction.
bool has_opposed_arrows(const Level& level) {
  return std::ranges::any_of(level.one_way_cells(), [&](const OneWay& one_way) {
    const auto is_opposed = [&](Direction way) {
      const Cell cell = one_way.cell + offset(way);
      return level.shape().contains(cell) && level.arrow(cell) == opposite(one_way.arrow) &&
             !level.thin_wall_met(one_way.cell, way);
    };
    return is_opposed(one_way.arrow) || is_opposed(opposite(one_way.arrow));
  });
}

}  // namespace

Obstacles::Obstacles(const Game& game, const GameState& state, const ZoneSet& ruled_out)
    : game_{game},
      graph_{game.graph()},
      state_{state},
      best_case_{game},
      obstacles_(graph_.size()) {
  best_case_.look(state);
  ZoneFlood flood{graph_};
  for (std::int32_t zone = 0; zone < graph_.size(); ++zone) {
    if (!best_case_.reached().contains(zone)) continue;
    obstacles_[zone].cause = Cause::none;
    flood.add(zone);
  }
  for (const Cause hardest : {Cause::door, Cause::exit, Cause::arrow})
    spread(flood, hardest, ruled_out);
}

void Obstacles::spread(ZoneFlood& flood, Cause hardest, const ZoneSet& ruled_out) {
  for (std::size_t next = 0; next < flood.zones().size(); ++next) {
    const std::int32_t zone = flood.zones()[next];
    const auto pass = [&](const ZoneLink& link, const Obstacle& met) {
      if (flood.contains(link.zone) || met.cause > hardest) return;
      if (ruled_out.contains(link.zone) || (met.zone != kNone && ruled_out.contains(met.zone)))
        return;
      obstacles_[link.zone] = met.cause > obstacles_[zone].cause ? met : obstacles_[zone];
      flood.add(link.zone);
    };
    for (const ZoneLink& link : graph_.links_from(zone)) {
      pass(link, game_.ends_play(zone) ? Obstacle{Cause::exit, zone}
                                       : Obstacle{Cause::door, shut_door(link)});
    }
    for (const ZoneLink& link : graph_.links_into(zone)) {
      if (!link.two_way) pass(link, {Cause::arrow, zone, link.zone});
    }
  }
}

std::int32_t Obstacles::shut_door(const ZoneLink& link) const {
  for (const std::int32_t zone : {link.zone, link.guards[0], link.guards[1]}) {
    if (zone >= 0 && !game_.may_enter(state_, best_case_.supply(), zone)) return zone;
  }
  return kNone;
}

std::optional<std::int32_t> Obstacles::missing_name(std::int32_t zone) const {
  if (obstacles_[zone].cause != Cause::door) return std::nullopt;
  return graph_[obstacles_[zone].zone].name;
}

std::string Obstacles::why_shut(std::int32_t door) const {
  const Zone& zone = graph_[door];
  const KeyName& name = graph_.level().key_names()[zone.name];
  const std::int32_t supply = best_case_.supply()[zone.name];
  const bool spent_some = std::ranges::any_of(graph_.zones_of(ZoneKind::door), [&](auto other) {
    return graph_[other].name == zone.name && state_.used.contains(other);
  });
  if (name.copies == 0) return "the level has " + counted_keys(0, name);
  if (supply == 0) return counted_keys(0, name) + (spent_some ? " is left" : " can be reached");
  const std::string needs = "it needs " + counted_keys(zone.lock.count, name) + " but ";
  if (supply == name.copies) return needs + "the level has only " + std::to_string(supply);
  return needs + "only " + std::to_string(supply) + " can be had";
}

Cell Obstacles::arrow_cell(const Obstacle& obstacle) const {
  for (const auto& [from, to, guards] : graph_.cells().links()) {
    if (graph_.zone_at(from) != obstacle.beyond || graph_.zone_at(to) != obstacle.zone) continue;
    if (const std::optional<Cell> arrow = graph_.rules().obstacle(to, from)) return *arrow;
  }
  throw std::logic_error{"a one-way link has no arrow"};
}

std::string Obstacles::explain(std::int32_t zone) const {
  const Level& level = graph_.level();
  const Obstacle& obstacle = obstacles_[zone];
  const std::string subject = level.describe(graph_[zone].cell);
  if (obstacle.cause == Cause::wall) {
    if (const auto lone = describe_lone_portal(level))
      return subject + " is walled in, and " + *lone;
    return subject + " is walled in" +
           (has_opposed_arrows(level) ? ", or cut off by two arrows that face opposite ways" : "");
  }
  if (obstacle.cause == Cause::arrow) {
    return subject + " lies on the wrong side of the " + level.describe(arrow_cell(obstacle));
  }
  const std::string other = level.describe(graph_[obstacle.zone].cell);
  if (obstacle.cause == Cause::exit)
    return subject + " lies beyond the " + other + ", where play ends";
  if (obstacle.zone == zone) return subject + " never opens: " + why_shut(zone);
  const Zone& door = graph_[obstacle.zone];
  const bool is_own_lock = graph_[zone].kind == ZoneKind::key && graph_[zone].name == door.name &&
                           level.key_names()[door.name].copies == 1 && door.lock.count == 1;
  return subject + " lies behind " + other +
         (is_own_lock ? ", its own lock" : ", and " + why_shut(obstacle.zone));
}

}  // namespace leewave::detail

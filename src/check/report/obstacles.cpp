#include "check/report/obstacles.hpp"

#include <algorithm>
#include <stdexcept>

#include "level/model/terrain.hpp"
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

/// The last cell that dictates a step, of a ride that this step begins.
Cell last_of_ride(const LevelGraph& cells, Cell from, Cell to) {
  Cell last = to;
  std::int32_t ride = cells.ride_after(from, to);
  for (std::size_t left = cells.rides().size(); ride != kNone && left > 0; --left) {
    last = cells.rides()[ride].cell;
    ride = cells.ride_after(last, cells.rides()[ride].next);
  }
  return last;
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
      pass(link, game_.ends_play(zone) ? Obstacle{Cause::exit, zone} : obstacle_on(zone, link));
    }
    for (const ZoneLink& link : graph_.links_into(zone)) {
      if (!link.two_way) pass(link, {Cause::arrow, zone, link.zone});
    }
  }
}

Obstacles::Obstacle Obstacles::obstacle_on(std::int32_t from, const ZoneLink& link) const {
  for (const std::int32_t zone : {link.zone, link.guards[0], link.guards[1]}) {
    if (zone >= 0 && !game_.may_enter(state_, best_case_.supply(), zone))
      return {Cause::door, zone};
  }
  if (best_case_.allows(state_, link)) return {Cause::none};
  if (graph_.terms()[link.terms].ends_ride) return {Cause::arrow, from, link.zone};
  const auto demands = graph_.terms().demands(link.terms);
  const auto failed = std::ranges::find_if(demands, [&](const Demand& demand) {
    return std::max(best_case_.truth(state_, demand.fact),
                    best_case_.truth(state_, demand.or_else)) == Truth::no;
  });
  const Fact& fact = failed->fact.sort == Fact::Sort::never ? failed->or_else : failed->fact;
  if (fact.sort == Fact::Sort::door_is_open) return {Cause::door, fact.index};
  return {Cause::door, kNone, kNone, &*failed};
}

std::optional<std::int32_t> Obstacles::missing_name(std::int32_t zone) const {
  const Obstacle& obstacle = obstacles_[zone];
  if (obstacle.cause != Cause::door) return std::nullopt;
  if (obstacle.demand == nullptr) return graph_[obstacle.zone].name;
  if (kind_of(*obstacle.demand) != Kind::needs) return std::nullopt;
  return graph_.level().key_name_index(graph_.level().given_meaning(obstacle.demand->cell).needs);
}

std::vector<std::int32_t> Obstacles::missing_switches(std::int32_t zone) const {
  const Demand* demand = obstacles_[zone].demand;
  std::vector<std::int32_t> zones;
  if (demand == nullptr || kind_of(*demand) != Kind::gate) return zones;
  for (const Cell lever : switches_that_open(demand->cell)) {
    const std::int32_t own = graph_.zone_at(lever);
    if (own != kNone && graph_[own].cell == lever && !best_case_.reached().contains(own))
      zones.push_back(own);
  }
  return zones;
}

std::vector<Cell> Obstacles::switches_that_open(Cell gate) const {
  const Level& level = graph_.level();
  const Meaning& is = level.given_meaning(gate);
  std::vector<Cell> levers = level.flags()[level.flag_index(is.gate_name)].switches;
  std::erase_if(levers, [&](Cell lever) {
    return level.given_meaning(lever).sets == (is.open_when == OpenWhen::on ? Sets::off : Sets::on);
  });
  return levers;
}

/// The meaning of the demand's cell that it comes from.
Kind Obstacles::kind_of(const Demand& demand) const {
  const Fact& fact = demand.fact.sort == Fact::Sort::never ? demand.or_else : demand.fact;
  if (fact.sort == Fact::Sort::holds_key) return Kind::needs;
  const Counter counter = graph_.terms().variables()[fact.index].counter;
  if (counter.index >= graph_.rules().block.index)
    return fact.least == 0 ? Kind::block : Kind::gate;
  return counter.index >= graph_.rules().broken.index ? Kind::fragile : Kind::gate;
}

std::string Obstacles::why_gate_is_shut(const Demand& demand) const {
  const Level& level = graph_.level();
  const Meaning& gate = level.given_meaning(demand.cell);
  const Flag& flag = level.flags()[level.flag_index(gate.gate_name)];
  if (flag.plates.empty()) {
    const std::vector<Cell> levers = switches_that_open(demand.cell);
    const bool was_open = !level.starts_closed(demand.cell) && flag.switches.size() == 1;
    if (levers.size() > 1)
      return "none of its " + std::to_string(levers.size()) + " switches can be reached";
    if (flag.switches.empty()) return "no switch or plate has its name";
    if (levers.empty() && !was_open) return "no switch opens it";
    if (levers.empty())
      return level.describe(flag.switches.front(), Kind::lever) + " has shut it for good";
    return level.describe(levers.front(), Kind::lever) +
           (was_open ? ", which shut it, cannot be reached again" : " cannot be reached");
  }
  if (gate.open_when == OpenWhen::off) return "no block can be pushed off its plates";
  const auto stays_bare = [&](Cell plate) {
    const std::int32_t block =
        level.blocks().empty() ? kNone : graph_.terms().variable_of(graph_.rules().block_at(plate));
    return block == kNone ||
           best_case_.truth(state_, {Fact::Sort::value, block, 1, 1}) == Truth::no;
  };
  return "no block can be pushed onto " +
         level.describe(std::ranges::max(flag.plates, {}, stays_bare), Kind::plate);
}

std::string Obstacles::explain_demand(const Demand& demand) const {
  const Level& level = graph_.level();
  const Kind kind = kind_of(demand);
  if (kind == Kind::block)
    return " lies behind the block at " + level.describe_place(demand.cell) +
           ", which cannot be pushed aside";
  const std::string thing = level.describe(demand.cell, kind);
  if (kind == Kind::fragile) return " lies behind the " + thing + ", which is broken";
  if (kind == Kind::gate) return " lies behind " + thing + ", and " + why_gate_is_shut(demand);
  const KeyName& name =
      level.key_names()[level.key_name_index(level.given_meaning(demand.cell).needs)];
  return " lies beyond " + thing + ", and " +
         (name.copies == 0 ? "the level has " + counted_keys(0, name)
                           : counted_keys(0, name) + " can be reached");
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

std::string Obstacles::explain_one_way(const Obstacle& obstacle) const {
  const Level& level = graph_.level();
  const auto carried_by = [&](Cell cell) {
    const Kind kind = kind_that_dictates(level.given_meaning(cell));
    return (kind == Kind::link ? " lies on the wrong side of the "
                               : " cannot be reached against the ") +
           level.describe(cell, kind);
  };
  for (const auto& [from, to, guards] : graph_.cells().links()) {
    if (graph_.zone_at(from) != obstacle.beyond || graph_.zone_after(from, to) != obstacle.zone)
      continue;
    if (graph_.cells().ride_after(from, to) != kNone)
      return carried_by(last_of_ride(graph_.cells(), from, to));
    const std::optional<Cell> arrow = graph_.rules().obstacle(to, from);
    if (arrow) return " lies on the wrong side of the " + level.describe(*arrow);
    if (kind_that_dictates(level.given_meaning(from)) != Kind::floor) return carried_by(from);
  }
  for (std::int32_t index = 0; const Ride ride : graph_.cells().rides()) {
    const std::int32_t zone = graph_.zone_of_ride(index++);
    if (zone == obstacle.beyond || graph_.zone_at(ride.cell) == obstacle.beyond)
      return carried_by(ride.cell);
  }
  return " cannot be reached";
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
    return subject + explain_one_way(obstacle);
  }
  if (obstacle.demand != nullptr) return subject + explain_demand(*obstacle.demand);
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

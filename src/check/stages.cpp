#include "check/stages.hpp"

#include <algorithm>
#include <limits>

#include "level/zones/best_case.hpp"

namespace leewave::detail {

namespace {

/// True for a door, and for a gate or terrain that is closed at first.
bool is_way_in(const ZoneGraph& graph, std::int32_t index) {
  const Zone& zone = graph[index];
  return zone.kind == ZoneKind::door ||
         (!graph.terms().is_empty() && zone.yard == kNone && graph.zone_at(zone.cell) == index &&
          graph.level().starts_closed(zone.cell));
}

/// The stage of each zone, or kNone. What opens up with no door or gate is no stage of its own.
std::vector<std::int32_t> stages_of_zones(const Game& game) {
  std::vector<std::int32_t> stages(game.graph().size(), kNone);
  std::int32_t stage = kNone;
  BestCase{game}.look(game.start(), [&](std::span<const std::int32_t> zones) {
    const auto opens = [&](std::int32_t zone) { return is_way_in(game.graph(), zone); };
    if (stage == kNone || game.graph().terms().is_empty() || std::ranges::any_of(zones, opens))
      ++stage;
    for (const std::int32_t zone : zones) stages[zone] = stage;
  });
  return stages;
}

/// Calls `visit` with each cell that is only ever ridden over, and its stage.
template <class Visit>
void for_each_ridden_cell(const ZoneGraph& graph, std::span<const std::int32_t> stages,
                          Visit visit) {
  std::optional<Cell> last;
  for (std::int32_t index = 0; const Ride ride : graph.cells().rides()) {
    const std::int32_t stage = stages[graph.zone_of_ride(index++)];
    const std::int32_t own = graph.zone_at(ride.cell);
    if (stage == kNone || ride.cell == last || (own != kNone && stages[own] != kNone)) continue;
    last = ride.cell;
    visit(ride.cell, stage);
  }
}

}  // namespace

std::vector<Stage> list_stages(const Game& game, const ZoneSet& unreachable) {
  const ZoneGraph& graph = game.graph();
  const std::vector<std::int32_t> of_zone = stages_of_zones(game);
  std::vector<Stage> stages(std::ranges::max(of_zone) + 1);
  for (std::int32_t index = 0; index < graph.size(); ++index) {
    if (of_zone[index] == kNone) continue;
    const Zone& zone = graph[index];
    Stage& stage = stages[of_zone[index]];
    stage.cells += zone.cells;
    if (unreachable.contains(index) || zone.owner != index) continue;
    if (zone.kind == ZoneKind::key) stage.keys.push_back(zone.cell);
    if (zone.kind == ZoneKind::exit) stage.exits.push_back(zone.cell);
    if (of_zone[index] > 0 && is_way_in(graph, index)) stage.doors.push_back(zone.cell);
  }
  for_each_ridden_cell(graph, of_zone, [&](Cell, std::int32_t stage) { ++stages[stage].cells; });
  return stages;
}

}  // namespace leewave::detail

namespace leewave {

std::vector<std::int32_t> stage_map(const Level& level, const CheckOptions& options) {
  const detail::Rules rules{level, options.movement, options.goal};
  const Limits none{.seconds = std::numeric_limits<double>::infinity(), .memory = SIZE_MAX};
  detail::Budget budget{none};
  const detail::LevelGraph cells{rules, budget};
  const detail::ZoneGraph graph{cells, budget};
  const std::vector<std::int32_t> of_zone = detail::stages_of_zones({graph, budget});
  const Shape shape = level.shape();
  std::vector<std::int32_t> stages(shape.size(), -1);
  for (std::size_t at = 0; at < stages.size(); ++at) {
    const std::int32_t zone = graph.zone_at(shape.cell(at));
    if (zone != detail::kNone) stages[at] = of_zone[zone];
  }
  detail::for_each_ridden_cell(
      graph, of_zone, [&](Cell cell, std::int32_t stage) { stages[shape.index(cell)] = stage; });
  return stages;
}

}  // namespace leewave

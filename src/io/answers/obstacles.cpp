#include "io/answers/obstacles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "leewave/field.hpp"
#include "leewave/io/words.hpp"
#include "leewave/searcher.hpp"
#include "level/model/typos.hpp"

namespace leewave::io {
namespace {

constexpr std::string_view kUseSolve = "`solve` fetches keys and opens locks";
constexpr std::string_view kUseOpenUnknown = "`open_unknown` makes it floor";

std::string radius_text(const Map& map, double cells) {
  return map.frame ? fmt::format("{:g} m", cells * map.frame->resolution)
                   : fmt::format("{:g}", cells);
}

std::string agent_name(const Map& map, Agent agent) {
  return agent.radius > 0 ? "a radius of " + radius_text(map, agent.radius)
                          : fmt::format("an agent of size {}", agent.size);
}

bool is_large(Agent agent) { return agent.size > 1 || agent.radius > 0; }

/// What keeps a cell closed when play begins, and how `solve` gets past it.
struct Barrier {
  std::string name;
  std::string_view remedy;
};

Barrier barrier_at(const Level& level, Cell cell) {
  const Meaning& is = level.given_meaning(cell);
  if (is.kind == Kind::lock) return {"a lock", kUseSolve};
  if (is.kind == Kind::block) return {"a block", "`solve` pushes blocks"};
  if (!is.needs.empty())
    return {"terrain that needs " + printable(is.needs), "`solve` fetches what terrain needs"};
  const Flag& flag = level.flags()[level.flag_index(is.gate_name)];
  std::string name = "the shut gate " + printable(flag.name);
  if (!flag.plates.empty()) return {std::move(name), "`solve` pushes blocks onto plates"};
  return {std::move(name),
          flag.switches.empty() ? "no switch or plate opens it" : "`solve` works switches"};
}

/// `way` leads to a goal if all is open. What blocks it is the cell after the last that can be
/// reached, as there is a way around anything earlier.
std::string why_closed(const Map& map, const Walker& walker, const Path& way) {
  const Level& level = map.level;
  const Grid grid = level.grid(walker.movement);
  std::vector<double> distances(level.shape().size());
  field(grid, std::span{way.cells}.first(1), distances);
  const auto is_reached = [&](Cell cell) {
    return std::isfinite(distances[level.shape().index(cell)]);
  };
  const auto beyond = std::ranges::find_if(way.cells.rbegin(), way.cells.rend(), is_reached).base();
  if (beyond == way.cells.end() || !level.starts_closed(*beyond)) {
    // It is closed to a large agent, or at a corner that the way passes.
    return fmt::format("{} are in the way; `solve` plays the level by its rules",
                       listed(closed_sorts(level)));
  }
  const auto [name, remedy] = barrier_at(level, *beyond);
  if (level.kind(*beyond) == Kind::lock) return fmt::format("{} is in the way; {}", name, remedy);
  return fmt::format("{} is in the way at {}; {}", name, place_name(map, *beyond), remedy);
}

}  // namespace

bool starts_open(const Level& level, Cell gate) {
  const Meaning& is = level.given_meaning(gate);
  return level.flags()[level.flag_index(is.gate_name)].starts_on == (is.open_when == OpenWhen::on);
}

std::vector<std::string> closed_sorts(const Level& level) {
  const auto is_shut = [&](Cell cell) {
    return !level.given_meaning(cell).gate_name.empty() && !starts_open(level, cell);
  };
  const auto needs_key = [&](Cell cell) { return !level.given_meaning(cell).needs.empty(); };
  std::vector<std::string> sorts;
  if (!level.doors().empty()) sorts.emplace_back("locks");
  if (std::ranges::any_of(level.special_cells(), is_shut)) sorts.emplace_back("shut gates");
  if (!level.blocks().empty()) sorts.emplace_back("blocks");
  if (std::ranges::any_of(level.special_cells(), needs_key))
    sorts.emplace_back("cells that need an item");
  return sorts;
}

std::string place_name(const Map& map, Cell cell) {
  if (!map.frame) return map.level.describe_place(cell);
  const Point point = map.frame->centre_of(cell);
  return fmt::format("{}m,{}m (cell {})", format_cost(point.x), format_cost(point.y),
                     to_string(cell));
}

std::string why_blocked(const Map& map, const Walker& walker, Cell cell, std::string_view role) {
  const std::string subject = fmt::format("the {} {}", role, place_name(map, cell));
  if (map.level.erased(cell) != Kind::floor) {
    return fmt::format("{} is blocked, as {}", subject, map.level.describe_erased(cell));
  }
  const Kind kind = map.level.kind(cell);
  if (map.level.starts_closed(cell)) {
    const auto [name, remedy] = barrier_at(map.level, cell);
    return fmt::format("{} {} {}; {}", subject, kind == Kind::block ? "is under" : "is", name,
                       remedy);
  }
  if (kind != Kind::wall) {
    return fmt::format("{} is too close to a wall{} for {}", subject,
                       map.unknown.empty() ? "" : " or to unknown space",
                       agent_name(map, walker.agent));
  }
  if (!map.unknown.empty() && map.unknown[map.level.shape().index(cell)] != 0) {
    return fmt::format("{} is in unknown space; {}", subject, kUseOpenUnknown);
  }
  if (map.wall_number == 0) {
    return subject + " is in a wall; 0 is a wall and 1 is open, and `wall=1` reverses that";
  }
  if (map.wall_number)
    return fmt::format("{} is in a wall, by `wall={}`", subject, *map.wall_number);
  return subject + " is in a wall";
}

std::string why_unreachable(const Map& map, const Walker& walker, Cell start,
                            std::span<const Cell> goals) {
  const auto leads_there = [&](const Grid& grid) {
    return static_cast<bool>(path_to_nearest(grid, start, goals));
  };
  // Each obstacle is taken away in turn, until a path appears.
  if (is_large(walker.agent) && leads_there(map.level.grid(walker.movement))) {
    return "the gap is too narrow for " + agent_name(map, walker.agent);
  }
  Grid grid = map.level.grid(walker.movement, Locks::open);
  if (!closed_sorts(map.level).empty()) {
    if (const Path way = path_to_nearest(grid, start, goals)) return why_closed(map, walker, way);
  }
  for (std::size_t i = 0; i < map.unknown.size(); ++i) {
    if (map.unknown[i] != 0) grid.set_open(grid.shape().cell(i), true);
  }
  if (!map.unknown.empty() && leads_there(grid)) {
    return fmt::format("the only way leads through unknown space; {}", kUseOpenUnknown);
  }
  for (const OneWay& one_way : map.level.one_way_cells()) {
    grid.set_one_way(one_way.cell, Direction::none);
  }
  if (!map.level.one_way_cells().empty() && leads_there(grid)) {
    return "every way goes against a one-way cell";
  }
  const auto lone_portal = detail::describe_lone_portal(map.level);
  if (!lone_portal) return "walls close every way";
  return "walls close every way, and " + printable(*lone_portal);
}

}  // namespace leewave::io

#include "io/answers/obstacles.hpp"

#include <fmt/format.h>

#include <cmath>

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

}  // namespace

std::string place_name(const Map& map, Cell cell) {
  if (!map.frame) return to_string(cell);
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
  if (kind == Kind::lock) return fmt::format("{} is a lock; {}", subject, kUseSolve);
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
  if (!map.level.doors().empty() && leads_there(grid)) {
    return fmt::format("a lock is in the way; {}", kUseSolve);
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

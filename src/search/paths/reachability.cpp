#include "search/paths/reachability.hpp"

#include <algorithm>

namespace leewave::detail {

Reachability::Reachability(const Terrain& terrain)
    : regions_{terrain, true}, is_reached_(regions_.count() + 1) {
  terrain.arrows.for_each([&](int, Cell cell) { link_around(terrain, cell); });
  for (const Link& link : terrain.links.one_way()) {
    const RegionLink ends{regions_.label(link.from), regions_.label(link.to)};
    if (ends.first != 0 && ends.second != 0) links_.push_back(ends);
  }
  std::ranges::sort(links_);
  links_.erase(std::ranges::unique(links_).begin(), links_.end());
}

std::size_t Reachability::setup_visits(const Terrain& terrain) {
  return (2 * terrain.open.tiles().size()) + (terrain.arrows.count() / 2);
}

/// A step between regions begins or ends on an arrow, or is a diagonal that passes one.
void Reachability::link_around(const Terrain& terrain, Cell arrow) {
  const auto link = [&](Cell from, Direction direction) {
    if (!terrain.can_step(from, direction)) return;
    const RegionLink ends{regions_.label(from), regions_.label(from + offset(direction))};
    if (ends.first != ends.second) links_.push_back(ends);
  };
  for (const Direction direction : steps_of(terrain.movement.moves)) {
    const Cell step = offset(direction);
    link(arrow, direction);
    link(arrow - step, direction);
    if (!is_diagonal(direction)) continue;
    link(arrow - Cell{step.row, 0}, direction);
    link(arrow - Cell{0, step.col}, direction);
  }
}

bool Reachability::joins(Cell a, Cell b) const {
  return regions_.label(a) != 0 && regions_.label(a) == regions_.label(b);
}

void Reachability::reach(std::int32_t region) {
  if (is_reached_[region]) return;
  reached_.push_back(region);
  is_reached_[region] = true;
}

bool Reachability::parts(std::span<const Cell> starts, std::span<const Cell> goals,
                         std::size_t most_links) {
  for (const std::int32_t region : reached_) is_reached_[region] = false;
  reached_.clear();
  for (const Cell start : starts) reach(regions_.label(start));
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = 0; i < reached_.size(); ++i) {
    for (auto link = std::ranges::lower_bound(links_, RegionLink{reached_[i], 0});
         link != links_.end() && link->first == reached_[i]; ++link) {
      if (most_links-- == 0) return false;
      reach(link->second);
    }
  }
  return std::ranges::none_of(goals,
                              [&](Cell goal) -> bool { return is_reached_[regions_.label(goal)]; });
}

}  // namespace leewave::detail

// A grid as a graph. This is all that an index knows of movement.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/terrain.hpp"
#include "search/methods/units.hpp"

namespace leewave::detail {

/// Calls `take(other, direction, label)` for each step and link out of an open cell, or into it if
/// `reverse`, until that returns true. Diagonals come first, and links last, as Direction::portal.
template <class Take>
bool find_step(const Metric<double>& metric, Cell cell, bool reverse, Take take) {
  const Terrain& terrain = *metric.terrain;
  const auto cost = [&](Cell other) {
    return terrain.costs.empty() ? 1 : terrain.costs.at(reverse ? cell : other);
  };
  const std::span<const Direction> steps = terrain.steps();
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Direction way = steps[i];
    const Cell other = cell + offset(way);
    if (!(reverse ? terrain.can_step(other, opposite(way)) : terrain.can_step(cell, way))) continue;
    const double length = is_diagonal(way) ? metric.diagonal : metric.straight;
    if (take(other, way, length * cost(other))) return true;
  }
  if (terrain.links.empty()) return false;
  for (const Links::End& end : terrain.links.ends_at(cell, Links::near_side(reverse))) {
    const Links::Bundle& bundle = terrain.links.bundles()[end.bundle];
    for (const Cell other : bundle.on(Links::far_side(reverse))) {
      if (other == cell || !terrain.open.test(other)) continue;
      if (take(other, Direction::portal, bundle.length * metric.straight * cost(other)))
        return true;
    }
  }
  return false;
}

/// True if each distance is the same both ways.
inline bool is_symmetric(const Terrain& terrain) {
  return terrain.is_two_way() && terrain.costs.empty();
}

/// Steps between nodes, which are the places in a list of all open cells.
struct StepGraph {
  std::span<const std::uint32_t> neighbours(std::uint32_t node) const {
    return {ends.data() + first[node], ends.data() + first[node + 1]};
  }

  /// Node i has the steps from `first[i]` up to `first[i + 1]`.
  std::vector<std::uint32_t> first;
  std::vector<std::uint32_t> ends;
};

/// Lists the steps out of each cell, into it, or both, as `reverses` says. `note` gets the label of
/// each.
template <class Note>
StepGraph list_steps(const Metric<double>& metric, std::span<const Cell> cells,
                     std::span<const bool> reverses, Note note) {
  const Shape shape = metric.terrain->shape;
  std::vector<std::uint32_t> nodes(shape.size());
  for (std::uint32_t node = 0; node < cells.size(); ++node) nodes[shape.index(cells[node])] = node;
  StepGraph graph;
  graph.first.reserve(cells.size() + 1);
  graph.ends.reserve(cells.size() * metric.terrain->steps().size() * reverses.size());
  graph.first.push_back(0);
  for (const Cell cell : cells) {
    for (const bool reverse : reverses) {
      find_step(metric, cell, reverse, [&](Cell other, Direction /*way*/, double label) {
        graph.ends.push_back(nodes[shape.index(other)]);
        note(label);
        return false;
      });
    }
    graph.first.push_back(static_cast<std::uint32_t>(graph.ends.size()));
  }
  return graph;
}

}  // namespace leewave::detail

#include "search/flow.hpp"

#include <algorithm>
#include <cmath>

#include "search/sources.hpp"
#include "search/walk_back.hpp"

namespace leewave {
namespace {

/// The next cell on the way from one that has a direction.
Cell downhill(const FlowField& flow, Cell cell) {
  const Direction direction = flow.directions[flow.shape.index(cell)];
  if (direction != Direction::portal) return cell + offset(direction);
  return std::ranges::lower_bound(flow.portal_steps, cell, {}, &std::pair<Cell, Cell>::first)
      ->second;
}

/// Hands each source's index up the ways that end at it.
void spread_nearest(FlowField& flow) {
  std::vector<std::size_t> way;
  for (Cell first; first.row < flow.shape.rows; ++first.row) {
    for (first.col = 0; first.col < flow.shape.cols; ++first.col) {
      Cell cell = first;
      std::size_t index = flow.shape.index(cell);
      while (flow.nearest[index] < 0 && flow.directions[index] != Direction::none) {
        way.push_back(index);
        cell = downhill(flow, cell);
        index = flow.shape.index(cell);
      }
      for (const std::size_t passed : way) flow.nearest[passed] = flow.nearest[index];
      way.clear();
    }
  }
}

}  // namespace

template <class Label>
void detail::find_directions(const TileSearch<Label>& search, std::span<const Cell> sources,
                             const FieldOptions& options, FlowField& flow) {
  flow.directions.assign(flow.shape.size(), Direction::none);
  flow.nearest.assign(flow.shape.size(), -1);
  WalkBack<Label> walk{search};
  for (auto i = static_cast<std::int32_t>(sources.size()) - 1; i >= 0; --i) {
    const Label own = start_label(search.metric(), options, i);
    if (own == walk.label(sources[i]) && own <= search.cutoff()) {
      flow.nearest[flow.shape.index(sources[i])] = i;
    }
  }
  Link link;
  for (Cell cell; cell.row < flow.shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < flow.shape.cols; ++cell.col) {
      const std::size_t index = flow.shape.index(cell);
      if (std::isinf(flow.distances[index]) || flow.nearest[index] >= 0) continue;
      link = walk.link_to(cell, walk.label(cell), link.direction);
      const bool by_portal = link.direction == Direction::portal;
      flow.directions[index] = by_portal ? Direction::portal : opposite(link.direction);
      if (by_portal) flow.portal_steps.emplace_back(cell, link.from);
    }
  }
  spread_nearest(flow);
}

template void detail::find_directions(const TileSearch<std::int32_t>&, std::span<const Cell>,
                                      const FieldOptions&, FlowField&);
template void detail::find_directions(const TileSearch<double>&, std::span<const Cell>,
                                      const FieldOptions&, FlowField&);

Path FlowField::path(Cell cell) const {
  shape.require(cell, "cell");
  const double distance = distances[shape.index(cell)];
  if (std::isinf(distance)) return {};
  Path path{.status = PathStatus::found, .cells = {cell}};
  while (directions[shape.index(cell)] != Direction::none) {
    cell = downhill(*this, cell);
    path.cells.push_back(cell);
  }
  path.cost = distance - distances[shape.index(cell)];
  if (!to_sources) std::ranges::reverse(path.cells);
  return path;
}

}  // namespace leewave

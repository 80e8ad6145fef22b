// The engine's lists of the cells within a limit.
#include <algorithm>

#include "search/engine.hpp"

namespace leewave::detail {
namespace {

/// The cells within the cutoff that lie in `bounds`, in reading order.
template <class Label>
std::vector<Reached> list_reached(const TileSearch<Label>& search, const Box& bounds) {
  std::vector<const typename TileSearch<Label>::Entry*> tiles;
  for (const auto& tile : search.tiles().entries()) {
    if (tile->written) tiles.push_back(tile.get());
  }
  std::ranges::sort(tiles, {}, [](const auto* tile) { return tile->position; });
  std::vector<Reached> reached;
  for (auto band = tiles.begin(), end = band; band != tiles.end(); band = end) {
    while (end != tiles.end() && (*end)->position.row == (*band)->position.row) ++end;
    const std::int32_t top = origin_of((*band)->position).row;
    const std::int32_t last_row = std::min(top + kTileSide - 1, bounds.last.row);
    for (Cell cell{std::max(top, bounds.first.row), 0}; cell.row <= last_row; ++cell.row) {
      for (const auto* tile : std::span{&*band, static_cast<std::size_t>(end - band)}) {
        const std::int32_t left = origin_of(tile->position).col;
        const std::int32_t last_col = std::min(left + kTileSide - 1, bounds.last.col);
        for (cell.col = std::max(left, bounds.first.col); cell.col <= last_col; ++cell.col) {
          const Label label = search.label_in(tile, within_tile(cell));
          if (label <= search.cutoff())
            reached.push_back({cell, distance_of(search.metric(), label)});
        }
      }
    }
  }
  return reached;
}

/// A box that holds every cell within the limit.
Box range_bounds(const Terrain& terrain, std::span<const Cell> sources,
                 const FieldOptions& options) {
  Box bounds;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const double steps = (options.limit - start_value(options, i)) / terrain.costs.least();
    const auto reach = static_cast<std::int32_t>(
        terrain.links.empty() ? std::clamp<double>(steps + 1, 0, kMaxSide) : kMaxSide);
    bounds.include(sources[i] - Cell{reach, reach});
    bounds.include(sources[i] + Cell{reach, reach});
  }
  return bounds;
}

}  // namespace

std::vector<Reached> Engine::range(std::span<const Cell> sources, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  if (choose({.kind = Question::range, .starts = sources, .field = options}) == Method::near) {
    auto reached = near_.range(*terrain_, sources[0], options.limit, options.to_sources);
    if (reached) return std::move(*reached);
  }
  const Box bounds = range_bounds(*terrain_, sources, options);
  return flood(sources, options, [&](const auto& search) { return list_reached(search, bounds); });
}

}  // namespace leewave::detail

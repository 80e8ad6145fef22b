// The engine's queries about all cells.
#include <algorithm>
#include <cmath>

#include "kernels/tile_runs.hpp"
#include "search/distance_types.hpp"
#include "search/engine.hpp"
#include "search/sources.hpp"

namespace leewave::detail {
namespace {

template <class Label>
void write_sweep(const TileSearch<Label>& search, const Distances& out) {
  const Shape shape = search.metric().terrain->shape;
  const auto labels_of = [&](Cell position) -> const Label* {
    const auto* tile = search.tiles().find(position);
    return tile != nullptr && tile->written ? tile->labels : nullptr;
  };
  write_unreached_tiles(shape, out, [&](Cell tile) { return labels_of(tile) == nullptr; });
  const Reading<Label> reading{search.cutoff(), search.metric().straight};
  require_fit(out, write_tiles(shape, out, reading, labels_of));
}

template <class Label>
void run_from(TileSearch<Label>& search, std::span<const Cell> sources,
              const FieldOptions& options) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    search.offer(sources[i], start_label(search.metric(), options, i));
  }
  search.run();
}

/// True if the field has no limit, and all its sources start at zero.
bool is_plain(const FieldOptions& options) {
  return std::isinf(options.limit) && options.start_values.empty();
}

/// Floods a grid that is one tile, with no scheduler. Returns false if it cannot.
bool flood_lone_grid(const Terrain& terrain, std::span<const Cell> sources, WaveWriter& writer) {
  if (terrain.open.tiles().size() > 1 || !terrain.portals.empty() ||
      !flood_lone_tile(terrain.open.tile({}), sources, std::nullopt, Arrivals::kLatest,
                       writer.next()))
    return false;
  writer.add({});
  return true;
}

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
        terrain.portals.empty() ? std::clamp<double>(steps + 1, 0, kMaxSide) : kMaxSide);
    bounds.include(sources[i] - Cell{reach, reach});
    bounds.include(sources[i] + Cell{reach, reach});
  }
  return bounds;
}

}  // namespace

template <class Read>
auto Engine::flood(std::span<const Cell> sources, const FieldOptions& options, Read read) {
  const auto run = [&](auto& search) { run_from(search, sources, options); };
  return search({.reverse = options.to_sources, .limit = options.limit}, options.start_values, run,
                read);
}

void Engine::field(std::span<const Cell> sources, Distances out, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  require_buffer(out, terrain_->shape.size(), "cells", has_whole_distances(*terrain_, options));
  if (choose_method(*terrain_, options.start_values) != Method::wave &&
      !(is_plain(options) && CorridorQueue::suits_costs(*terrain_))) {
    flood(sources, options, [&](const auto& search) { write_sweep(search, out); });
  } else if (const auto* integers = std::get_if<std::span<std::int32_t>>(&out)) {
    fill_integers(sources, options, *integers);
  } else {
    copy_distances(own_field(sources, options), out);
  }
}

std::span<const std::int32_t> Engine::own_field(std::span<const Cell> sources,
                                                const FieldOptions& options) {
  own_field_.resize(terrain_->shape.size());
  fill_integers(sources, options, own_field_);
  return own_field_;
}

void Engine::fill_integers(std::span<const Cell> sources, const FieldOptions& options,
                           std::span<std::int32_t> field) {
  if (!terrain_->has_unit_steps()) {
    corridors_.flood_with_costs(*terrain_, sources, options.to_sources, field);
  } else if (is_plain(options) && CorridorQueue::suits(*terrain_)) {
    corridors_.flood(*terrain_, sources, field);
  } else {
    writer_.begin({terrain_->shape, field, steps_within(options.limit)});
    const bool in_lockstep = is_plain(options) && LockstepFlood::suits(*terrain_, sources);
    if (in_lockstep) {
      lockstep_.flood(*terrain_, sources, writer_);
    } else if (!options.start_values.empty() || !flood_lone_grid(*terrain_, sources, writer_)) {
      integers_.begin(*terrain_, Method::wave,
                      {.keeps_labels = false, .limit = options.limit, .writer = &writer_});
      run_from(integers_, sources, options);
    }
    writer_.finish();
    for (const Cell source : sources.first(in_lockstep ? sources.size() : 0))
      field[terrain_->shape.index(source)] = 0;
  }
}

std::vector<Reached> Engine::range(std::span<const Cell> sources, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  if (sources.size() == 1 && options.start_values.empty()) {
    auto reached = near_.range(*terrain_, sources[0], options.limit, options.to_sources);
    if (reached) return std::move(*reached);
  }
  const Box bounds = range_bounds(*terrain_, sources, options);
  return flood(sources, options, [&](const auto& search) { return list_reached(search, bounds); });
}

}  // namespace leewave::detail

// The engine's queries about all cells.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"

#include "search/distance_types.hpp"
#include "search/engine.hpp"
#include "search/field_output.hpp"
#include "search/sources.hpp"

namespace leewave::detail {
namespace {

/// Writes every tile that the search has not written in place.
template <class Label>
void write_field(const TileSearch<Label>& search, const Distances& out, bool has_limit) {
  const Shape shape = search.metric().terrain->shape;
  const Reading<Label> reading{search.method() != Method::wave, search.cutoff(),
                               search.metric().straight};
  const auto written = [&](Cell position) {
    const auto* tile = search.tiles().find(position);
    return tile != nullptr && tile->written ? tile : nullptr;
  };
  write_unreached_tiles(shape, out, [&](Cell position) { return written(position) == nullptr; });

  require_fit(out, write_tiles(shape, out, reading, [&](Cell position) {
                const auto* tile = written(position);
                const bool is_pending = tile != nullptr && (has_limit || !tile->in_array);
                return is_pending ? TileLabels<Label>{tile->labels, tile->stride}
                                  : TileLabels<Label>{};
              }));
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
    const std::int32_t last_row = std::min(top + (*band)->rows - 1, bounds.last.row);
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
auto Engine::flood(std::span<const Cell> sources, const FieldOptions& options, std::int32_t* array,
                   Read read) {
  const SearchPlan plan{.reverse = options.to_sources, .limit = options.limit, .array = array};
  const auto run = [&]<class Label>(TileSearch<Label>& search) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      search.offer(sources[i], start_label(search.metric(), options, i));
    }
    search.run();
  };
  return search(plan, options.start_values, run, read);
}

std::span<const std::int32_t> Engine::flood_whole(std::span<const Cell> sources, bool to_sources,
                                                  std::span<std::int32_t> field) {
  const auto make_room = [&] {
    if (!field.empty()) return;
    whole_field_.resize(terrain_->shape.size());
    field = whole_field_;
  };
  const auto run = [&](auto& flood) {
    make_room();
    flood.flood(*terrain_, sources, field);
    return field;
  };
  if (terrain_->open.tiles().size() == 1 && terrain_->has_unit_steps() &&
      terrain_->portals.empty()) {
    TileArrivals lone;
    lone.is_first = true;
    if (!flood_lone_tile(terrain_->open.tile({}), sources, std::nullopt, Arrivals::kLatest,
                         lone.arrivals))
      return {};
    make_room();
    write_arrivals({&lone, 1}, terrain_->shape, field.data());
    return field;
  }
  if (CorridorQueue::suits(*terrain_)) return run(corridors_);
  if (LockstepFlood::suits(*terrain_, sources)) return run(lockstep_);
  if (CorridorQueue::suits_costs(*terrain_)) {
    make_room();
    corridors_.flood_with_costs(*terrain_, sources, to_sources, field);
    return field;
  }
  return {};
}

void Engine::field(std::span<const Cell> sources, Distances out, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  require_buffer(out, terrain_->shape.size(), "cells", has_whole_distances(*terrain_, options));
  const auto* as_integers = std::get_if<std::span<std::int32_t>>(&out);
  const auto integers = as_integers != nullptr ? *as_integers : std::span<std::int32_t>{};
  const bool has_limit = !std::isinf(options.limit);
  if (!has_limit && options.start_values.empty()) {
    if (const auto field = flood_whole(sources, options.to_sources, integers); !field.empty()) {
      if (integers.empty()) copy_distances(field, out);
      return;
    }
  }
  flood(sources, options, integers.data(),
        [&](const auto& search) { write_field(search, out, has_limit); });
}

std::vector<Reached> Engine::range(std::span<const Cell> sources, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  if (sources.size() == 1 && options.start_values.empty()) {
    auto reached = near_.range(*terrain_, sources[0], options.limit, options.to_sources);
    if (reached) return std::move(*reached);
  }
  const Box bounds = range_bounds(*terrain_, sources, options);
  return flood(sources, options, nullptr,
               [&](const auto& search) { return list_reached(search, bounds); });
}

}  // namespace leewave::detail

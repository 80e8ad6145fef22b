// The engine's fields.
#include <algorithm>
#include <cmath>

#include "kernels/tile_runs.hpp"
#include "search/engine.hpp"
#include "search/fields/distance_types.hpp"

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

/// True if the field has no limit, and all its sources start at zero.
bool is_plain(const FieldOptions& options) {
  return std::isinf(options.limit) && options.start_values.empty();
}

/// Floods a grid that is one tile, with no scheduler. Returns false if it cannot.
bool flood_lone_grid(const Terrain& terrain, std::span<const Cell> sources, WaveWriter& writer) {
  if (terrain.open.tiles().size() > 1 || !terrain.portals.empty() ||
      !flood_lone_tile(terrain.open.tile({}), sources, std::nullopt, Arrivals::kLatest,
                       writer.next())) {
    return false;
  }
  writer.add({});
  return true;
}

}  // namespace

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
    return;
  }
  if (is_plain(options) && CorridorQueue::suits(*terrain_)) {
    corridors_.flood(*terrain_, sources, field);
    return;
  }
  if (is_plain(options) && LockstepFlood::suits(*terrain_, sources)) {
    lockstep_.flood(*terrain_, sources, writer_, field);
    return;
  }
  writer_.begin({terrain_->shape, field, steps_within(options.limit)});
  if (!options.start_values.empty() || !flood_lone_grid(*terrain_, sources, writer_)) {
    integers_.begin(*terrain_, Method::wave,
                    {.keeps_labels = false, .limit = options.limit, .writer = &writer_});
    run_from(integers_, sources, options);
  }
  writer_.finish();
}

}  // namespace leewave::detail

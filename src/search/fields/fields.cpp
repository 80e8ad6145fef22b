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

}  // namespace

void Engine::field(std::span<const Cell> sources, Distances out, const FieldOptions& options) {
  require_sources(*terrain_, sources, options);
  require_buffer(out, terrain_->shape.size(), "cells", has_whole_distances(*terrain_, options));
  const Method method =
      choose({.kind = Question::whole_field, .starts = sources, .field = options});
  if (method >= Method::integer_sweep) {
    flood(sources, options, [&](const auto& search) { write_sweep(search, out); });
  } else if (const auto* integers = std::get_if<std::span<std::int32_t>>(&out)) {
    fill_integers(method, sources, options, *integers);
  } else {
    own_field_.resize(terrain_->shape.size());
    fill_integers(method, sources, options, own_field_);
    copy_distances(own_field_, out);
  }
}

void Engine::fill_integers(Method method, std::span<const Cell> sources,
                           const FieldOptions& options, std::span<std::int32_t> field) {
  if (method == Method::corridors) {
    corridors_.flood(*terrain_, sources, options.to_sources, field);
    return;
  }
  if (method == Method::lockstep) {
    lockstep_.flood(*terrain_, sources, writer_, field);
    return;
  }
  writer_.begin({terrain_->shape, field, steps_within(options.limit)});
  if (method == Method::lone_tile && flood_lone_tile(terrain_->open.tile({}), sources, std::nullopt,
                                                     Arrivals::kLatest, writer_.next())) {
    writer_.add({});
  } else {
    integers_.begin(*terrain_, last_method_ = Method::wave,
                    {.reverse = options.to_sources,
                     .keeps_labels = false,
                     .limit = options.limit,
                     .writer = &writer_});
    run_from(integers_, sources, options);
  }
  writer_.finish();
}

}  // namespace leewave::detail

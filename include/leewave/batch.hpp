// Many queries in one call, on every core. The answers do not depend on the number of threads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "leewave/field.hpp"
#include "leewave/grid.hpp"
#include "leewave/parallel.hpp"

namespace leewave {

/// `out[i]` becomes the distance from `starts[i]` to `goals[i]`; unreachable if an end is a wall.
/// Pairs that share a start or a goal share one search. This and distance_matrix build an Index of
/// up to 256 MiB for themselves when that is faster, with the same answers.
void distances(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
               Distances out, const BatchOptions& batch = {});

/// `out[i * goals.size() + j]` becomes the distance from `starts[i]` to `goals[j]`.
void distance_matrix(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
                     Distances out, const BatchOptions& batch = {});

/// Writes a field for each source into `out`, one after another. `options.start_values`, if given,
/// has a value for each.
void fields(const Grid& grid, std::span<const Cell> sources, Distances out,
            const FieldOptions& options = {}, const BatchOptions& batch = {});

/// Maps of one shape, one after another in memory. Give a mask, costs or both, as for a Grid.
struct MapStack {
  Shape shape;
  std::span<const std::uint8_t> masks;
  Mask meaning = Mask::passable;
  std::optional<Costs> costs;
  Movement movement;
};

/// True if such a stack's fields can be written into an integer buffer.
bool has_integer_distances(const MapStack& maps, const FieldOptions& options);

/// Writes the field of `sources[i]` on map i into `out`, one after another.
void fields(const MapStack& maps, std::span<const Cell> sources, Distances out,
            const FieldOptions& options = {}, const BatchOptions& batch = {});

}  // namespace leewave

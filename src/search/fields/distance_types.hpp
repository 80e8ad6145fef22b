// Which distances fit which of the caller's buffers.
#pragma once

#include <cstddef>
#include <string_view>

#include "grid/terrain.hpp"
#include "kernels/output.hpp"
#include "leewave/field.hpp"

namespace leewave::detail {

/// Throws Error unless `out` has a place for each of `count` `things`, and a floating-point type
/// where distances are not `whole`.
void require_buffer(const Distances& out, std::size_t count, std::string_view things, bool whole);

/// Throws Overflow unless the distances in `extremes` fit the type of `out`.
void require_fit(const Distances& out, Extremes extremes);

/// Writes one distance, which may be infinite. Throws Overflow if it does not fit.
void store_distance(const Distances& out, std::size_t index, double distance);

/// Writes whole distances, or `kUnreachable`. Throws Overflow if one does not fit.
void copy_distances(std::span<const std::int32_t> from, const Distances& out);

Distances slice(const Distances& out, std::size_t first, std::size_t count);

/// True if the terrain's distances, and the starting values, are all whole.
bool has_whole_distances(const Terrain& terrain, const FieldOptions& options);
bool has_whole_start_values(const FieldOptions& options);

}  // namespace leewave::detail

// The functions of batch.hpp for pairs, by searches alone.
#pragma once

#include "leewave/batch.hpp"

namespace leewave::detail {

void search_pairs(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
                  Distances out, const BatchOptions& batch);
void search_matrix(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
                   Distances out, const BatchOptions& batch);

}  // namespace leewave::detail

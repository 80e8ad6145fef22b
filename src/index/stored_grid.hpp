// The grid within an index's bytes.
#pragma once

#include <cstddef>
#include <vector>

#include "index/image.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Everything but the shape and the walls, which the header and the places tell.
std::vector<std::byte> store_grid(const Grid& grid);

/// Throws Error if the image holds no valid grid.
Grid restore_grid(const Image& image);

}  // namespace leewave::detail

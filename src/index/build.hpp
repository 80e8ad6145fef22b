#pragma once

#include "index/image.hpp"
#include "leewave/index.hpp"

namespace leewave::detail {

/// Throws as the constructor of Index does.
Image build_image(const Grid& grid, const IndexOptions& options);

}  // namespace leewave::detail

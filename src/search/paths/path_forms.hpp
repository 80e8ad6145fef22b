// Fewer cells for the same path.
#pragma once

#include <cstddef>
#include <vector>

#include "grid/terrain.hpp"
#include "leewave/path.hpp"

namespace leewave::detail {

/// Throws Error, naming what is in the way, if paths on `terrain` cannot take this form.
void require_form(const Terrain& terrain, PathForm form);

/// Drops the cells of a whole path that `form` does not list. Its first `margin_steps` steps
/// lead out of the margin, and are not smoothed.
void reduce_to_form(const Terrain& terrain, PathForm form, std::size_t margin_steps,
                    std::vector<Cell>& cells);

}  // namespace leewave::detail

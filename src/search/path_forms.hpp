// Fewer cells for the same path.
#pragma once

#include <vector>

#include "grid/terrain.hpp"
#include "leewave/path.hpp"

namespace leewave::detail {

/// Throws Error, naming what is in the way, if paths on `terrain` cannot take this form.
void require_form(const Terrain& terrain, PathForm form);

/// Drops the cells of a whole path that `form` does not list.
void reduce_to_form(const Terrain& terrain, PathForm form, std::vector<Cell>& cells);

}  // namespace leewave::detail

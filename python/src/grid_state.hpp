// What a grid holds, as Python values: part by part, and whole for pickling.
#pragma once

#include "array.hpp"
#include "shared_grid.hpp"

namespace leewave::python {

Array mask_of(const Grid& grid);
Array costs_of(const Grid& grid);
Hinted<"dict[tuple[int, int], str]"> arrows_of(const Grid& grid);
Hinted<"dict[tuple[int, int], list[str]]"> thin_walls_of(const Grid& grid);
/// These take the arguments of those names, any of which may be None.
void add_thin_walls(Grid& grid, nb::handle thin_walls);
Hinted<"list[tuple[tuple[int, int], tuple[int, int], float]]"> links_of(const Grid& grid);
void add_links(Grid& grid, nb::handle links);
void add_arrows_and_portals(Grid& grid, nb::handle one_way, nb::handle portals);

PyState grid_state(const SharedGrid& self);
void restore_grid(SharedGrid* self, const PyState& state);

}  // namespace leewave::python

// The parts of the module. Each is defined in the file of its name.
#pragma once

#include "hints.hpp"
#include "levels.hpp"
#include "shared_grid.hpp"

namespace leewave::python {

using GridClass = nb::class_<SharedGrid>;
using IndexClass = nb::class_<Index>;
using LevelClass = nb::class_<SharedLevel>;

GridClass bind_grid(nb::module_& module);
void bind_edits(GridClass& grid);
void bind_paths(nb::module_& module, GridClass& grid, LevelClass& level);
void bind_fields(nb::module_& module, GridClass& grid);
IndexClass bind_index(nb::module_& module, GridClass& grid);
void bind_batches(nb::module_& module, GridClass& grid, IndexClass& index);
LevelClass bind_levels(nb::module_& module);
void bind_files(nb::module_& module, LevelClass& level);
void bind_solve(nb::module_& module, GridClass& grid);
void bind_check(nb::module_& module);
void bind_replay(nb::module_& module);
void bind_scenario(nb::module_& module, GridClass& grid);
/// Last, since it adds to the classes of the others.
void bind_pictures(nb::module_& module);
/// After all of those, for the functions of a module or a class. In keywords.cpp.
void check_keywords_in(nb::handle scope);

}  // namespace leewave::python

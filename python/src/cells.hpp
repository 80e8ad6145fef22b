// Cells and steps, to and from Python. Errors are as in arguments.hpp.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "casters.hpp"

namespace leewave::python {

/// From (row, col), which must lie inside `shape`.
Cell to_cell(nb::handle value, std::string_view name, Shape shape);
/// From one cell, or any number of them.
std::vector<Cell> to_cells(nb::handle value, std::string_view name, Shape shape);
/// From (agent, row, col) or (row, col) for each step, or a result that has `steps`. They may lie
/// outside the grid.
std::vector<Step> to_steps(nb::handle value);

/// An n x 2 array.
PyInt32s from_cells(std::span<const Cell> cells);

}  // namespace leewave::python

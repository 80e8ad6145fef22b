// Cells that a designer takes for one thing, such as a lake or a wide gate.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "leewave/level.hpp"

namespace leewave::io {

/// Cells that hang together by their sides, in reading order. Never empty.
using Patch = std::vector<Cell>;

/// Joins each two neighbours among `cells`, which are in reading order, if they are `alike`.
/// Patches come in the order of their first cells.
std::vector<Patch> patches_among(std::span<const Cell> cells,
                                 const std::function<bool(Cell, Cell)>& alike);

/// The patches of cells that have the same `part`, which is Kind::lock or one of the kinds from
/// Kind::needs on. Doors that use up keys stay apart, as each takes a key of its own.
std::vector<Patch> patches_of(const Level& level, Kind part);

/// The patch's cell that is nearest to its centre.
Cell middle_of(std::span<const Cell> patch);

}  // namespace leewave::io

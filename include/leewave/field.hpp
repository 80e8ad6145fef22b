// Distance fields: the cost between every cell and its nearest source.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <variant>
#include <vector>

#include "leewave/grid.hpp"
#include "leewave/path.hpp"

namespace leewave {

/// What a buffer of distances holds for a wall, or a cell that was not reached: infinity, or an
/// integer type's maximum.
template <class Distance>
inline constexpr Distance kUnreachableAs =
    std::numeric_limits<Distance>::has_infinity ? std::numeric_limits<Distance>::infinity()
                                                : std::numeric_limits<Distance>::max();
inline constexpr std::int32_t kUnreachable = kUnreachableAs<std::int32_t>;

/// The caller's buffer for distances; a span or a vector of any of these types converts to it.
///
/// An integer type is refused, with Error, where a diagonal, a cost or a starting value has a
/// fraction. A distance that does not fit throws Overflow, and leaves the buffer's contents
/// unspecified. So does one of 2⁵³ or more in std::int64_t, since it may have been rounded.
using Distances = std::variant<std::span<std::int32_t>, std::span<std::uint16_t>, std::span<float>,
                               std::span<double>, std::span<std::int64_t>>;

struct FieldOptions {
  /// Cells further than this count as not reached, and the search stops there.
  double limit = std::numeric_limits<double>::infinity();
  /// Each source's starting value, which may be negative. Empty means zero for all.
  std::span<const double> start_values{};
  /// Measure the way from each cell to a source, and not from a source to the cell. The two differ
  /// only with costs, one-way cells or links.
  bool to_sources = false;
};

/// True if integers are the natural type for such a field: see Grid::has_integer_distances.
bool has_integer_distances(const Grid& grid, const FieldOptions& options);

/// A cell within range, and its distance.
struct Reached {
  Cell cell;
  double distance = 0;

  friend bool operator==(const Reached&, const Reached&) = default;
};

/// A field that also knows the way: any number of agents can follow it with no further search.
/// It is a snapshot, and needs the grid no longer.
struct FlowField {
  Shape shape;
  /// As in the options that it was made with.
  bool to_sources = true;
  /// Infinity where a cell is not reached.
  std::vector<double> distances;
  /// From each cell to its neighbour on the way to the nearest source. `none` at the end of the
  /// way, and where a cell is not reached.
  std::vector<Direction> directions;
  /// The index, among the sources, of the one that the way ends at; -1 where a cell is not reached.
  std::vector<std::int32_t> nearest;
  /// Where each `portal` direction leads, through a portal or a link, as (from, to), sorted.
  std::vector<std::pair<Cell, Cell>> portal_steps;

  /// The shortest path between `cell` and its nearest source, in the order that it is walked. Its
  /// cost leaves out the source's starting value. A wall is `unreachable`.
  Path path(Cell cell) const;
};

/// Writes the field of `sources` into `out`, which has a place for each cell. Throws Error if
/// there is no source, or one lies on a wall or outside the grid.
void field(const Grid& grid, std::span<const Cell> sources, Distances out,
           const FieldOptions& options = {});

/// The same field with its directions. Agents that walk to the sources need `to_sources`.
FlowField flow_field(const Grid& grid, std::span<const Cell> sources,
                     const FieldOptions& options = {.to_sources = true});

}  // namespace leewave

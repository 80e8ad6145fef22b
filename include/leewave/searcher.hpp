// Queries, one at a time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "leewave/field.hpp"
#include "leewave/grid.hpp"
#include "leewave/path.hpp"

namespace leewave {

namespace detail {
class EngineLoan;
}

/// Answers queries on one grid, and keeps its scratch memory between them: once warm, it allocates
/// nothing but the results that it returns. Use one for each thread.
///
/// The grid must outlive it, and may be edited between queries. A query's time follows the area
/// that it searches, not the size of the grid. A cell outside the grid throws Error.
class Searcher {
 public:
  explicit Searcher(const Grid& grid);
  explicit Searcher(const Grid&& grid) = delete;
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  Searcher(Searcher&& other) noexcept;
  Searcher& operator=(Searcher&& other) noexcept;
  ~Searcher();

  Path path(Cell start, Cell goal, const PathOptions& options = {});
  /// To whichever goal is cheapest to reach. Goals on walls are passed over.
  Path path(Cell start, std::span<const Cell> goals, const PathOptions& options = {});
  /// The same, into `out`, whose memory is reused.
  void path(Cell start, std::span<const Cell> goals, Path& out, const PathOptions& options = {});

  /// The cost of the shortest path; infinity if there is none, or an end is a wall.
  double distance(Cell start, Cell goal);
  /// The same to the nearest of `goals`.
  double distance(Cell start, std::span<const Cell> goals);

  /// Is there any path? Asked again and again, it comes down to comparing two region labels.
  bool connected(Cell start, Cell goal);

  /// As the free function `field`.
  void field(std::span<const Cell> sources, Distances out, const FieldOptions& options = {});

  /// The cells of that field within `options.limit`, in reading order. No other cell is touched,
  /// so this is the call for a unit's movement range on a large map.
  std::vector<Reached> range(std::span<const Cell> sources, const FieldOptions& options);

 private:
  std::unique_ptr<detail::EngineLoan> loan_;
};

/// One query, with a Searcher of its own.
Path shortest_path(const Grid& grid, Cell start, Cell goal, const PathOptions& options = {});
Path path_to_nearest(const Grid& grid, Cell start, std::span<const Cell> goals,
                     const PathOptions& options = {});
double distance(const Grid& grid, Cell start, Cell goal);

}  // namespace leewave

// Distances without a search, on a grid that no longer changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "leewave/field.hpp"
#include "leewave/grid.hpp"
#include "leewave/parallel.hpp"
#include "leewave/path.hpp"

namespace leewave {

namespace detail {
struct IndexData;
}

struct IndexOptions {
  /// The most bytes that the index may take. Building it takes about three times its size.
  std::uint64_t max_memory = std::uint64_t{1} << 31;
  BatchOptions batch;
};

/// A snapshot of a grid, with tables from which any distance on it can be read. Its distances are
/// those of a Searcher, but for the last digits where costs have fractions. Among equally short
/// paths it may take another.
///
/// Any number of threads may query one index. Copies share their memory. A cell outside the grid
/// throws Error.
class Index {
 public:
  /// Throws OutOfMemory, with the size that it would take, as soon as it is clear that the index
  /// would pass `options.max_memory`. The index does not depend on the number of threads.
  explicit Index(const Grid& grid, const IndexOptions& options = {});

  /// From what `bytes` gave. Throws Error if they are cut short, damaged or something else.
  ///
  /// They are copied, unless `owner` keeps them alive and unchanged, and their address is a
  /// multiple of 64.
  static Index from_bytes(std::span<const std::byte> bytes, std::shared_ptr<const void> owner = {});
  /// True if `bytes`, of which eight are enough, begin as those of an index do.
  static bool recognises(std::span<const std::byte> bytes);
  /// The whole index with its grid, as it is stored in a file. They live as long as the index.
  std::span<const std::byte> bytes() const;

  const Grid& grid() const;
  /// The bytes that the index holds, with its grid.
  std::size_t memory() const;

  /// Infinity if there is no path, or an end is a wall.
  double distance(Cell start, Cell goal) const;
  /// The same to the nearest of `goals`.
  double distance(Cell start, std::span<const Cell> goals) const;
  /// A search answers for `fewest_turns`, and for `closest` when the goal cannot be reached.
  Path path(Cell start, Cell goal, const PathOptions& options = {}) const;
  /// To whichever goal is cheapest to reach. Goals on walls are passed over.
  Path path(Cell start, std::span<const Cell> goals, const PathOptions& options = {}) const;
  /// To one goal, into `out`, whose memory is reused.
  void path(Cell start, Cell goal, Path& out, const PathOptions& options = {}) const;
  /// The cell after `start` on a shortest path. Nothing at the goal, or if there is no path.
  std::optional<Cell> next_step(Cell start, Cell goal) const;

  /// These two are as the functions of the same names in batch.hpp.
  void distances(std::span<const Cell> starts, std::span<const Cell> goals, Distances out,
                 const BatchOptions& batch = {}) const;
  void distance_matrix(std::span<const Cell> starts, std::span<const Cell> goals, Distances out,
                       const BatchOptions& batch = {}) const;
  /// `out[i]` becomes the next step from `starts[i]` to `goals[i]`, or `starts[i]` if there is
  /// none.
  void next_steps(std::span<const Cell> starts, std::span<const Cell> goals, std::span<Cell> out,
                  const BatchOptions& batch = {}) const;

 private:
  explicit Index(std::shared_ptr<const detail::IndexData> data);

  std::shared_ptr<const detail::IndexData> data_;
};

}  // namespace leewave

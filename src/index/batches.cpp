// Batches of distances on a grid. They begin with searches, and change to an index once the pace of
// those shows that it would be done sooner. The answers are the same either way.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <new>
#include <optional>

#include "index/steps.hpp"
#include "leewave/batch.hpp"
#include "leewave/index.hpp"
#include "search/paths/pair_batches.hpp"

namespace leewave {
namespace {

/// Fewer pairs than this never pay for an index, and are not timed.
constexpr std::size_t kFewestIndexedPairs = 1000;
constexpr std::uint64_t kUnaskedIndexBytes = std::uint64_t{256} << 20;
/// Few grids with more open cells than this have an index within that.
constexpr std::int64_t kMostIndexedCells = 2'000'000;

/// Thrown through a way of answering that has turned out to be the slower one.
struct Abandoned : std::exception {};

/// A rough guess, from measurements on one core. A cell has labels for about as many hubs as the
/// grid is wide.
double seconds_by_index(const detail::Terrain& terrain, std::size_t pairs, int workers) {
  const auto cells = static_cast<double>(terrain.texture.open_cells);
  const double per_cell = 0.5e-6 + (3e-9 * std::sqrt(cells));
  const double slowness = detail::is_symmetric(terrain) ? 1 : 4;
  return slowness * ((cells * per_cell) + (1e-7 * static_cast<double>(pairs))) / std::sqrt(workers);
}

using BatchCall = std::function<void(const BatchOptions&)>;

void search_or_index(const Grid& grid, std::size_t pairs, const BatchOptions& batch,
                     const BatchCall& search,
                     const std::function<void(const Index&, const BatchOptions&)>& look_up) {
  // Sums of fractions depend on their order, which is another in an index.
  if (pairs < kFewestIndexedPairs || grid.terrain().texture.open_cells > kMostIndexedCells ||
      !detail::fits_integer_sweep(grid.terrain(), {})) {
    search(batch);
    return;
  }
  const auto begin = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - begin}.count();
  };
  double shown = 0;
  /// Options for a stage that takes the batch's progress up to `end`. `watch` may abandon it.
  const auto stage = [&](double end, const std::function<void(double)>& watch) {
    const auto progress = [&shown, &batch, watch, end, first = shown](double done) {
      if (done < 1 && watch) watch(done);
      shown = done < 1 ? first + ((end - first) * done) : end;
      if (batch.progress) batch.progress(shown);
    };
    return BatchOptions{batch.threads, batch.cancelled, progress};
  };

  const double by_index = seconds_by_index(grid.terrain(), pairs, worker_count(pairs, batch));
  double by_search = 0;
  try {
    search(stage(1, [&](double done) {
      by_search = done > 0 ? seconds() / done : 0;
      if (by_search * (1 - done) > 1.5 * by_index) throw Abandoned{};
    }));
    return;
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the index is next
  }
  std::optional<Index> index;
  try {
    index.emplace(grid, IndexOptions{kUnaskedIndexBytes, stage((1 + shown) / 2, [&](double done) {
                                       if (seconds() * (1 - done) > by_search) throw Abandoned{};
                                     })});
  } catch (const Abandoned&) {       // NOLINT(bugprone-empty-catch): searches are next
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
  }
  if (index) {
    look_up(*index, stage(1, {}));
  } else {
    search(stage(1, {}));
  }
}

}  // namespace

void distances(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
               Distances out, const BatchOptions& batch) {
  search_or_index(
      grid, starts.size(), batch,
      [&](const BatchOptions& stage) { detail::search_pairs(grid, starts, goals, out, stage); },
      [&](const Index& index, const BatchOptions& stage) {
        index.distances(starts, goals, out, stage);
      });
}

void distance_matrix(const Grid& grid, std::span<const Cell> starts, std::span<const Cell> goals,
                     Distances out, const BatchOptions& batch) {
  search_or_index(
      grid, starts.size() * goals.size(), batch,
      [&](const BatchOptions& stage) { detail::search_matrix(grid, starts, goals, out, stage); },
      [&](const Index& index, const BatchOptions& stage) {
        index.distance_matrix(starts, goals, out, stage);
      });
}

}  // namespace leewave

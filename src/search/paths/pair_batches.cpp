// Batches of distances between cells.
#include "search/paths/pair_batches.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "search/engine_pool.hpp"
#include "search/fields/distance_types.hpp"
#include "search/workers.hpp"

namespace leewave {
namespace {

/// Numbers the distinct cells of a list, and counts how often each occurs.
class Tally {
 public:
  Tally(Shape shape, std::span<const Cell> cells, std::string_view role) : numbers_(cells.size()) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const int bits = std::bit_width(cells.size()) + 1;
    std::vector<std::uint32_t> slots(std::size_t{1} << bits, kEmpty);
    counts_.resize(cells.size());
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
      shape.require(cells[i], role);
      std::size_t slot = shape.index(cells[i]) * kGoldenRatio >> (64 - bits);
      while (slots[slot] != kEmpty && cells[slots[slot]] != cells[i]) {
        slot = (slot + 1) & (slots.size() - 1);
      }
      numbers_[i] = slots[slot] = std::min(slots[slot], i);
      ++counts_[numbers_[i]];
    }
  }

  /// The first place in the list of the cell at `index`.
  std::uint32_t number(std::size_t index) const { return numbers_[index]; }
  std::uint32_t count(std::size_t index) const { return counts_[numbers_[index]]; }

 private:
  static constexpr std::uint32_t kEmpty = ~0U;

  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> counts_;
};

/// Pairs that share one search, as a list that is linked through the pairs' indices.
struct Group {
  std::uint32_t first;
  /// They share their goal, and not their start.
  bool reverse;
};

constexpr std::uint32_t kLastPair = ~0U;

/// Each pair joins those with its start or those with its goal, whichever are more.
std::vector<Group> group_pairs(const Tally& starts, const Tally& goals,
                               std::vector<std::uint32_t>& next) {
  std::vector<Group> groups;
  groups.reserve(next.size());
  std::vector<std::uint32_t> latest(2 * next.size(), kLastPair);
  for (std::uint32_t i = 0; i < next.size(); ++i) {
    const bool reverse = goals.count(i) > starts.count(i);
    std::uint32_t& before = latest[reverse ? next.size() + goals.number(i) : starts.number(i)];
    if (before == kLastPair) {
      groups.push_back({i, reverse});
    } else {
      next[before] = i;
    }
    before = i;
  }
  return groups;
}

struct PairWorker {
  explicit PairWorker(const Grid& grid) : loan{grid.terrain()} {}

  std::span<const double> distances(Cell origin, std::span<const Cell> to, bool reverse) {
    detail::Engine& engine = loan.engine();
    found.resize(to.size());
    if (to.size() == 1) {
      found[0] = reverse ? engine.distance(to[0], origin) : engine.distance(origin, to[0]);
    } else {
      engine.distances(origin, to, reverse, found);
    }
    return found;
  }

  detail::EngineLoan loan;
  std::vector<Cell> others;
  std::vector<double> found;
  std::vector<double> columns;
};

/// Each job makes up to `searches` searches.
template <class Job>
void share_pairs(const Grid& grid, std::size_t count, const BatchOptions& batch, Job job,
                 std::size_t searches = 1) {
  detail::share_out(
      count, grid.shape().size() * searches, batch,
      [&] { return std::make_unique<PairWorker>(grid); }, job);
}

}  // namespace

void detail::search_pairs(const Grid& grid, std::span<const Cell> starts,
                          std::span<const Cell> goals, Distances out, const BatchOptions& batch) {
  detail::require_size("goals", goals.size(), starts.size(), "starts");
  detail::require_buffer(out, starts.size(), "pairs", grid.terrain().has_whole_steps());
  if (starts.size() >= kLastPair) throw Error{"a batch holds fewer than 2^32 pairs; split it"};
  std::vector<std::uint32_t> next(starts.size(), kLastPair);
  const Tally start_tally{grid.shape(), starts, "start"};
  const std::vector<Group> groups = group_pairs(start_tally, {grid.shape(), goals, "goal"}, next);
  share_pairs(grid, groups.size(), batch, [&](PairWorker& worker, std::size_t index) {
    const auto [first, reverse] = groups[index];
    worker.others.clear();
    for (auto i = first; i != kLastPair; i = next[i]) {
      worker.others.push_back(reverse ? starts[i] : goals[i]);
    }
    auto i = first;
    for (const double found :
         worker.distances((reverse ? goals : starts)[i], worker.others, reverse)) {
      detail::store_distance(out, std::exchange(i, next[i]), found);
    }
  });
}

void detail::search_matrix(const Grid& grid, std::span<const Cell> starts,
                           std::span<const Cell> goals, Distances out, const BatchOptions& batch) {
  detail::require_buffer(out, starts.size() * goals.size(), "pairs",
                         grid.terrain().has_whole_steps());
  for (const Cell start : starts) grid.shape().require(start, "start");
  for (const Cell goal : goals) grid.shape().require(goal, "goal");
  if (goals.size() >= starts.size()) {
    share_pairs(grid, starts.size(), batch, [&](PairWorker& worker, std::size_t row) {
      const auto found = worker.distances(starts[row], goals, false);
      for (std::size_t col = 0; col < found.size(); ++col) {
        detail::store_distance(out, (row * goals.size()) + col, found[col]);
      }
    });
    return;
  }
  // A search from a goal gives a column. Several are written at once, since one alone would touch a
  // cache line for each distance, and share it with other threads.
  const std::size_t even_share = goals.size() / (4 * worker_count(goals.size(), batch));
  // A job must also end soon enough to be cancelled.
  const std::size_t soon_done = (std::size_t{1} << 24) / grid.shape().size();
  const std::size_t band = std::clamp<std::size_t>(std::min(even_share, soon_done), 1, 32);
  const auto fill_band = [&](PairWorker& worker, std::size_t number) {
    const std::size_t first = number * band;
    const std::size_t cols = std::min(band, goals.size() - first);
    const std::size_t pitch = starts.size() | 8;  // no power of two, which would crowd the cache
    worker.columns.resize(cols * pitch);
    for (std::size_t col = 0; col < cols; ++col) {
      std::ranges::copy(worker.distances(goals[first + col], starts, true),
                        &worker.columns[col * pitch]);
    }
    for (std::size_t row = 0; row < starts.size(); ++row) {
      for (std::size_t col = 0; col < cols; ++col) {
        detail::store_distance(out, (row * goals.size()) + first + col,
                               worker.columns[(col * pitch) + row]);
      }
    }
  };
  share_pairs(grid, (goals.size() + band - 1) / band, batch, fill_band, band);
}

}  // namespace leewave

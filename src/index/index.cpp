// An index's life, and its distances.
#include "leewave/index.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "index/build.hpp"
#include "index/index_data.hpp"
#include "index/stored_grid.hpp"
#include "leewave/searcher.hpp"
#include "search/fields/distance_types.hpp"

namespace leewave {
namespace {

using detail::HubRow;
using detail::IndexData;

/// The pairs of one job of a batch, and of one round of prefetching.
constexpr std::size_t kPairsPerJob = std::size_t{1} << 13;
constexpr std::size_t kPairsPerRound = 32;

void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

HubRow fetch_row(const IndexData& data, Cell cell, bool is_goal) {
  const HubRow row = data.row(cell, is_goal);
  for (std::uint32_t i = 0; i < std::min(row.count, 48U); i += 16) {
    prefetch(row.entries + i);
    prefetch(static_cast<const std::uint32_t*>(row.anchors) + i);
  }
  prefetch(row.entries + row.count);
  prefetch(row.groups);
  return row;
}

double distance_by_rows(const IndexData& data, Cell start, Cell goal, const HubRow& from,
                        const HubRow& to) {
  if (IndexData::share_a_leaf(from, to)) return distance(data.grid, start, goal);
  return distance_between(data.metric, data.least_label(from, to), goal - start);
}

/// Calls `job(first, end)` for runs of the numbers below `count`.
void for_each_run(std::size_t count, const BatchOptions& batch,
                  const std::function<void(std::size_t, std::size_t)>& job) {
  parallel_for((count + kPairsPerJob - 1) / kPairsPerJob, batch, [&](int, std::size_t run) {
    job(run * kPairsPerJob, std::min(count, (run + 1) * kPairsPerJob));
  });
}

}  // namespace

Index::Index(std::shared_ptr<const IndexData> data) : data_{std::move(data)} {}

Index::Index(const Grid& grid, const IndexOptions& options)
    : data_{std::make_shared<const IndexData>(grid, detail::build_image(grid, options))} {}

Index Index::from_bytes(std::span<const std::byte> bytes, std::shared_ptr<const void> owner) {
  const detail::Image image{bytes, std::move(owner)};
  return Index{std::make_shared<const IndexData>(restore_grid(image), image)};
}

bool Index::recognises(std::span<const std::byte> bytes) { return detail::Image::has_magic(bytes); }
std::span<const std::byte> Index::bytes() const { return data_->image.bytes(); }
const Grid& Index::grid() const { return data_->grid; }
std::size_t Index::memory() const { return bytes().size() + grid().memory(); }

double Index::distance(Cell start, Cell goal) const {
  const IndexData& data = *data_;
  data.shape.require(start, "start");
  data.shape.require(goal, "goal");
  return distance_by_rows(data, start, goal, data.row(start, false), data.row(goal, true));
}

double Index::distance(Cell start, std::span<const Cell> goals) const {
  if (goals.empty()) throw Error{"there is no goal; give at least one"};
  double least = detail::kNoPath;
  for (const Cell goal : goals) least = std::min(least, distance(start, goal));
  return least;
}

void Index::distances(std::span<const Cell> starts, std::span<const Cell> goals, Distances out,
                      const BatchOptions& batch) const {
  const IndexData& data = *data_;
  detail::require_size("goals", goals.size(), starts.size(), "starts");
  detail::require_buffer(out, starts.size(), "pairs", grid().terrain().has_whole_steps());
  for_each_run(starts.size(), batch, [&](std::size_t first, std::size_t end) {
    std::array<std::array<HubRow, 2>, kPairsPerRound> rows;
    for (; first < end; first += kPairsPerRound) {
      const std::size_t last = std::min(end, first + kPairsPerRound);
      for (std::size_t i = first; i < last; ++i) {
        data.shape.require(starts[i], "start");
        data.shape.require(goals[i], "goal");
        prefetch(&data.place(starts[i]));
        prefetch(&data.place(goals[i]));
      }
      for (std::size_t i = first; i < last; ++i) {
        rows[i - first] = {fetch_row(data, starts[i], false), fetch_row(data, goals[i], true)};
      }
      for (std::size_t i = first; i < last; ++i) {
        const auto& [from, to] = rows[i - first];
        detail::store_distance(out, i, distance_by_rows(data, starts[i], goals[i], from, to));
      }
    }
  });
}

void Index::distance_matrix(std::span<const Cell> starts, std::span<const Cell> goals,
                            Distances out, const BatchOptions& batch) const {
  const IndexData& data = *data_;
  detail::require_buffer(out, starts.size() * goals.size(), "pairs",
                         grid().terrain().has_whole_steps());
  for (const Cell start : starts) data.shape.require(start, "start");
  for (const Cell goal : goals) data.shape.require(goal, "goal");
  // The longer side is walked once, and each of its cells meets all of the other's, which stay in
  // the cache.
  const bool by_goal = goals.size() > starts.size();
  const std::span<const Cell> outer = by_goal ? goals : starts;
  const std::span<const Cell> inner = by_goal ? starts : goals;
  std::vector<HubRow> rows;
  rows.reserve(inner.size());
  for (const Cell cell : inner) rows.push_back(data.row(cell, !by_goal));
  for_each_run(outer.size() * inner.size(), batch, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first / inner.size(), j = first % inner.size(); first < end; ++i, j = 0) {
      const HubRow row = data.row(outer[i], by_goal);
      for (; j < inner.size() && first < end; ++j, ++first) {
        const double found = by_goal ? distance_by_rows(data, inner[j], outer[i], rows[j], row)
                                     : distance_by_rows(data, outer[i], inner[j], row, rows[j]);
        detail::store_distance(out, by_goal ? (j * outer.size()) + i : first, found);
      }
    }
  });
}

void Index::next_steps(std::span<const Cell> starts, std::span<const Cell> goals,
                       std::span<Cell> out, const BatchOptions& batch) const {
  detail::require_size("goals", goals.size(), starts.size(), "starts");
  detail::require_size("the output", out.size(), starts.size(), "pairs");
  for_each_run(starts.size(), batch, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      out[i] = next_step(starts[i], goals[i]).value_or(starts[i]);
    }
  });
}

}  // namespace leewave

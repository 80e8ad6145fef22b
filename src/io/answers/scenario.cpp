#include "leewave/io/scenario.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "leewave/searcher.hpp"

namespace leewave::io {
namespace {

bool agrees(const ScenarioRow& row, double found) {
  if (std::isinf(found) || std::isinf(row.length)) return found == row.length;
  // Two whole numbers one apart do not differ by rounding. Lengths with many digits were often
  // summed from a √2 that had fewer.
  const double gap = std::abs(found - row.length);
  return gap < row.tolerance || gap <= 1e-7 * found;
}

ScenarioResult run_rows(const Grid& grid, const Index* tables, std::span<const ScenarioRow> rows,
                        const BatchOptions& batch) {
  ScenarioResult result{.rows = rows.size(), .threads = worker_count(rows.size(), batch)};
  std::vector<Searcher> searchers;
  std::generate_n(std::back_inserter(searchers), result.threads, [&] { return Searcher{grid}; });
  std::vector<double> found(rows.size(), INFINITY);

  const auto begin = std::chrono::steady_clock::now();
  parallel_for(rows.size(), batch, [&](int worker, std::size_t index) {
    const ScenarioRow& row = rows[index];
    if (!grid.shape().contains(row.start) || !grid.shape().contains(row.goal)) return;
    found[index] = tables ? tables->distance(row.start, row.goal)
                          : searchers[worker].distance(row.start, row.goal);
  });
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();

  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!agrees(rows[i], found[i])) result.mismatches.push_back({rows[i], found[i]});
  }
  return result;
}

}  // namespace

ScenarioResult run_scenario(const Grid& grid, std::span<const ScenarioRow> rows,
                            const BatchOptions& batch) {
  return run_rows(grid, nullptr, rows, batch);
}

ScenarioResult run_scenario(const Index& index, std::span<const ScenarioRow> rows,
                            const BatchOptions& batch) {
  return run_rows(index.grid(), &index, rows, batch);
}

}  // namespace leewave::io

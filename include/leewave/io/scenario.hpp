// Moving AI scenarios: pairs of cells, each with the recorded length of its shortest path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "leewave/grid.hpp"
#include "leewave/index.hpp"
#include "leewave/parallel.hpp"

namespace leewave::io {

struct ScenarioRow {
  /// In the file, from 1.
  std::int64_t line = 0;
  Cell start;
  Cell goal;
  /// Infinity if the file records that there is no path.
  double length = 0;
  /// One unit in the last digit of `length` as it is printed.
  double tolerance = 0;
};

/// Throws Error, with the line, for a damaged row or one that is for a map of another shape.
std::vector<ScenarioRow> load_scenario(const std::filesystem::path& path, Shape shape);

struct Mismatch {
  ScenarioRow row;
  /// Infinity if there is no path, or an end lies outside the map.
  double found = 0;
};

struct ScenarioResult {
  std::size_t rows = 0;
  std::vector<Mismatch> mismatches;
  /// By the wall clock, for the searches alone.
  double seconds = 0;
  int threads = 1;
};

/// Runs a search for each row. Published lengths are for eight moves that cut no corners.
ScenarioResult run_scenario(const Grid& grid, std::span<const ScenarioRow> rows,
                            const BatchOptions& batch = {});
/// The same from an index.
ScenarioResult run_scenario(const Index& index, std::span<const ScenarioRow> rows,
                            const BatchOptions& batch = {});

}  // namespace leewave::io

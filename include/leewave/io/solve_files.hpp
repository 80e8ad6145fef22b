// Solving many files in one call. find_levels, in check_files.hpp, lists those of a folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "leewave/io/load.hpp"
#include "leewave/solve.hpp"

namespace leewave::io {

/// A map and its route, or an error.
struct SolvedFile {
  std::filesystem::path path;
  /// Which of its levels this is, if they do not join into one.
  std::string part;
  std::optional<Map> map;
  std::optional<Route> route;
  /// With the file's name.
  std::string error;
};

/// How many levels came to each end.
struct SolveTally {
  /// With a route that is proved best.
  std::size_t solved = 0;
  /// Proved to have none.
  std::size_t failed = 0;
  std::size_t unproved = 0;
  std::size_t bad = 0;
};

struct SolveFilesOptions {
  LoadOptions load;
  /// Its limits hold for each level by itself.
  SolveOptions solve;
  BatchOptions batch;
  /// These two are called on any thread, but never at once. Results come in the order of the files.
  std::function<void(const SolvedFile&)> on_result;
  std::function<void(std::size_t files_done)> on_progress;
};

/// Loads and solves the files, on every core. A bad file does not stop the rest.
SolveTally solve_files(std::span<const std::filesystem::path> files,
                       const SolveFilesOptions& options);

}  // namespace leewave::io

// Checking many files in one call.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "leewave/check.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

struct LevelFiles {
  std::vector<std::filesystem::path> levels;
  /// The other files in the folders.
  std::vector<std::filesystem::path> skipped;
};

/// Replaces each folder among `paths` by the levels below it, sorted, leaving out hidden files,
/// READMEs, tilesets and legends, such as `legend_path`. Images and tables count only if they have
/// a start, by themselves or by `legend`. Links are followed, and a level that is reached
/// twice is listed once. A map that is only a floor of another file is left out. Throws Error for a
/// folder that has no level, or cannot be read.
LevelFiles find_levels(std::span<const std::filesystem::path> paths, const LegendFile& legend = {},
                       const std::filesystem::path& legend_path = {});

/// A map and its report, or an error.
struct CheckedFile {
  std::filesystem::path path;
  /// Which of its levels this is, if they do not join into one.
  std::string part;
  std::optional<Map> map;
  std::optional<Report> report;
  /// With the file's name.
  std::string error;
  /// If the error is a question for a legend: the one that it proposes, as JSON on one line.
  std::string legend;
};

/// How many levels came to each end.
struct CheckTally {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t unproved = 0;
  std::size_t bad = 0;
};

struct CheckFilesOptions {
  LoadOptions load;
  CheckOptions check;
  BatchOptions batch;
  /// These two are called on any thread, but never at once. Results come in the order of the files.
  std::function<void(const CheckedFile&)> on_result;
  std::function<void(std::size_t files_done)> on_progress;
};

/// Loads the files and gives them to check_map as one run, on every core. A bad file does not stop
/// the rest.
CheckTally check_files(std::span<const std::filesystem::path> files,
                       const CheckFilesOptions& options);

}  // namespace leewave::io

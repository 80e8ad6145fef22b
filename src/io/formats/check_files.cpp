#include "leewave/io/check_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/json_level.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// A folder of levels also holds tile art and tables, so a format counts only if it can have a
/// start.
std::vector<std::string> level_extensions(const LegendFile& legend) {
  std::vector<std::string> extensions{".txt", ".json", ".tmx", ".tmj", ".ldtk", ".level", ".lvl"};
  const auto add_if_started = [&](auto is_key, std::initializer_list<std::string> more) {
    const auto is_start = [&](const Legend::Entry& entry) {
      return entry.meaning.kind == Kind::start && is_key(entry.symbol);
    };
    if (std::ranges::any_of(legend.entries, is_start)) extensions.insert(extensions.end(), more);
  };
  add_if_started(is_one_character, {".map"});
  add_if_started(is_number_key, {".csv", ".tsv", ".npy"});
  add_if_started(is_colour_key, {".png", ".pgm", ".ppm"});
  return extensions;
}

std::vector<fs::path> visible_files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (auto entry = fs::recursive_directory_iterator{folder}; entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() || !entry->exists()) {
        files.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw FileError{error.path1().empty() ? folder : error.path1(), "read", error.code()};
  }
  std::ranges::sort(files);
  return files;
}

bool is_legend_file(const fs::path& file) {
  std::error_code code;
  if (!has_extension(file, ".json") || fs::file_size(file, code) > 1U << 16U) return false;
  try {
    const std::string text = read_file(file);
    return text.find("\"grid\"") == std::string::npos && !legend_from_json(text).entries.empty();
  } catch (const Error&) {
    return false;  // checking it will say what is wrong
  }
}

void check_loaded(CheckedFile& checked, const CheckOptions& options) {
  try {
    checked.report = check(checked.map->level, options);
  } catch (const Error& error) {
    checked.error = fmt::format("{}: {}", checked.map->name, error.what());
  }
}

/// Adds a result for the file, or one for each of its parts.
void check_file(const fs::path& path, const std::string& part, const CheckFilesOptions& options,
                std::vector<CheckedFile>& results) {
  CheckedFile checked{path, part};
  try {
    LoadOptions load_options = options.load;
    if (!part.empty()) load_options.levels = {part};
    checked.map = load(path, load_options);
    if (!part.empty()) checked.map->name += fmt::format(" ({})", printable(part));
    check_loaded(checked, options.check);
  } catch (const SeveralLevels& error) {
    if (part.empty() && options.load.levels.empty() && path != "-") {
      for (const std::string& name : error.names()) check_file(path, name, options, results);
      return;
    }
    checked.error = error.what();
  } catch (const Error& error) {
    checked.error = error.what();
  } catch (const std::bad_alloc&) {
    checked.error = display_name(path) + ": there is not enough memory for this file";
  }
  results.push_back(std::move(checked));
}

std::size_t& count_for(const CheckedFile& checked, CheckTally& tally) {
  if (!checked.report) return tally.bad;
  if (checked.report->status == CheckStatus::unknown) return tally.unproved;
  return *checked.report ? tally.passed : tally.failed;
}

}  // namespace

LevelFiles find_levels(std::span<const fs::path> paths, const LegendFile& legend,
                       const fs::path& legend_path) {
  const std::vector<std::string> extensions = level_extensions(legend);
  LevelFiles found;
  std::error_code code;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path, code)) {
      found.levels.push_back(path);
      continue;
    }
    const std::size_t before = found.levels.size();
    for (const fs::path& file : visible_files_below(path)) {
      if (fs::equivalent(file, legend_path, code)) continue;
      const bool is_level = std::ranges::any_of(
          extensions, [&](const std::string& extension) { return has_extension(file, extension); });
      (is_level && !is_legend_file(file) ? found.levels : found.skipped).push_back(file);
    }
    if (found.levels.size() == before) {
      throw Error{fmt::format("{}: there is no level in this folder; the endings looked for are {}",
                              display_name(path), listed(extensions))};
    }
  }
  return found;
}

CheckTally check_files(std::span<const fs::path> files, const CheckFilesOptions& options) {
  options.check.movement.validate();
  options.check.limits.validate();
  CheckTally tally;
  std::mutex mutex;
  std::map<std::size_t, std::vector<CheckedFile>> waiting;  // for the files before them
  std::size_t reported = 0;
  parallel_for(files.size(), options.batch, [&](int /*worker*/, std::size_t index) {
    std::vector<CheckedFile> results;
    check_file(files[index], "", options, results);

    const std::scoped_lock lock{mutex};
    waiting[index] = std::move(results);
    while (auto next = waiting.extract(reported)) {
      ++reported;
      for (const CheckedFile& checked : next.mapped()) {
        ++count_for(checked, tally);
        if (options.on_result) options.on_result(checked);
      }
    }
    if (options.on_progress) options.on_progress(reported + waiting.size());
  });
  return tally;
}

}  // namespace leewave::io

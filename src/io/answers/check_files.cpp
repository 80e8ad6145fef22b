#include "leewave/io/check_files.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

void check_loaded(CheckedFile& checked, const CheckOptions& options) {
  try {
    checked.report = check(checked.map->level, options);
  } catch (const Error& error) {
    checked.error = describe(*checked.map, error);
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

#include "leewave/io/check_files.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <set>

#include "leewave/io/check_map.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

std::string lack_of_memory(const fs::path& path) {
  return display_name(path) + ": there is not enough memory for this file";
}

/// Loads the file, or each of its parts, and gives each map or error to `take`.
void load_each(const fs::path& path, const std::string& part, const LoadOptions& options,
               const std::function<void(CheckedFile)>& take) {
  CheckedFile checked{path, part};
  try {
    LoadOptions own = options;
    if (!part.empty()) own.levels = {part};
    checked.map = load(path, own);
    if (!part.empty()) checked.map->name += fmt::format(" ({})", printable(part));
  } catch (const SeveralLevels& error) {
    if (part.empty() && options.levels.empty() && path != "-") {
      for (const std::string& name : error.names()) load_each(path, name, options, take);
      return;
    }
    checked.error = error.what();
  } catch (const Error& error) {
    checked.error = error.what();
  } catch (const std::bad_alloc&) {
    checked.error = lack_of_memory(path);
  }
  take(std::move(checked));
}

/// The key names of a run. Few levels ask, so files are read for them only as far as one does.
class NamesInRun {
 public:
  NamesInRun(std::span<const fs::path> files, const CheckFilesOptions& options)
      : unread_{files}, options_{&options} {}

  bool contains(const std::string& name) {
    const std::scoped_lock lock{mutex_};
    const auto& cancelled = options_->check.limits.cancelled;
    for (; !names_.contains(name) && !unread_.empty(); unread_ = unread_.subspan(1)) {
      if (cancelled && cancelled()) break;
      // A pipe cannot be read twice.
      std::error_code code;
      if (unread_.front() == "-" || !fs::is_regular_file(unread_.front(), code)) continue;
      load_each(unread_.front(), "", options_->load, [&](const CheckedFile& loaded) {
        if (!loaded.map) return;
        for (const KeyName& own : loaded.map->level.key_names()) names_.insert(own.text);
      });
    }
    return names_.contains(name);
  }

 private:
  std::span<const fs::path> unread_;
  const CheckFilesOptions* options_;
  std::mutex mutex_;
  std::set<std::string> names_;
};

void check_loaded(CheckedFile& checked, const CheckOptions& options, NamesInRun& names) {
  try {
    checked.report = check_map(*checked.map, options,
                               [&](const std::string& name) { return names.contains(name); });
  } catch (const NeedsLegend& error) {
    checked.error = fmt::format("{}: {}", checked.map->name, error.what());
    checked.legend = error.legend();
  } catch (const Error& error) {
    checked.error = describe(*checked.map, error);
  } catch (const std::bad_alloc&) {
    checked.error = lack_of_memory(checked.path);
  }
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
  NamesInRun names{files, options};
  std::mutex mutex;
  std::map<std::size_t, std::vector<CheckedFile>> waiting;  // for the files before them
  std::size_t reported = 0;
  parallel_for(files.size(), options.batch, [&](int /*worker*/, std::size_t index) {
    std::vector<CheckedFile> results;
    load_each(files[index], "", options.load, [&](CheckedFile checked) {
      if (checked.map) check_loaded(checked, options.check, names);
      results.push_back(std::move(checked));
    });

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

#include "leewave/io/check_files.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "io/answers/each_file.hpp"
#include "leewave/io/check_map.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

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
      load_each<CheckedFile>(unread_.front(), "", options_->load, [&](const CheckedFile& loaded) {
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
  answer_each_file<CheckedFile>(
      files, options, [&](CheckedFile& file) { check_loaded(file, options.check, names); },
      [&](const CheckedFile& file) { ++count_for(file, tally); });
  return tally;
}

}  // namespace leewave::io

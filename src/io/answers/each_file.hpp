// Answering for many files on every core, with the results in the order of the files.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "leewave/io/check_map.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {

inline std::string lack_of_memory(const std::filesystem::path& path) {
  return display_name(path) + ": there is not enough memory for this file";
}

/// Loads the file, or each of its parts, and gives each map or error to `take`.
template <class File>
void load_each(const std::filesystem::path& path, const std::string& part,
               const LoadOptions& options, const std::function<void(File)>& take) {
  File file{path, part};
  try {
    LoadOptions own = options;
    if (!part.empty()) own.levels = {part};
    Map map = load(path, own);
    require_one_game(map);
    file.map = std::move(map);
    if (!part.empty()) file.map->name += fmt::format(" ({})", printable(part));
  } catch (const SeveralLevels& error) {
    if (part.empty() && options.levels.empty() && path != "-") {
      for (const std::string& name : error.names()) load_each(path, name, options, take);
      return;
    }
    file.error = error.what();
  } catch (const Error& error) {
    file.error = error.what();
  } catch (const std::bad_alloc&) {
    file.error = lack_of_memory(path);
  }
  take(std::move(file));
}

/// Calls `answer(file)` for each level that can be loaded, and keeps what that throws as the
/// file's error. Then `count(file)` and the options' `on_result` get every file, one at a time.
template <class File, class Options, class Answer, class Count>
void answer_each_file(std::span<const std::filesystem::path> paths, const Options& options,
                      Answer answer, Count count) {
  std::mutex mutex;
  std::map<std::size_t, std::vector<File>> waiting;  // for the files before them
  std::size_t reported = 0;
  parallel_for(paths.size(), options.batch, [&](int /*worker*/, std::size_t index) {
    std::vector<File> results;
    load_each<File>(paths[index], "", options.load, [&](File file) {
      try {
        if (file.map) answer(file);
      } catch (const Error& error) {
        file.error = describe(*file.map, error);
      } catch (const std::bad_alloc&) {
        file.error = lack_of_memory(file.path);
      }
      results.push_back(std::move(file));
    });

    const std::scoped_lock lock{mutex};
    waiting[index] = std::move(results);
    while (auto next = waiting.extract(reported)) {
      ++reported;
      for (const File& file : next.mapped()) {
        count(file);
        if (options.on_result) options.on_result(file);
      }
    }
    if (options.on_progress) options.on_progress(reported + waiting.size());
  });
}

}  // namespace leewave::io

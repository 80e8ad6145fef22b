#include "targets.hpp"

#include <algorithm>

namespace leewave::fuzz {

std::span<const Target> targets() {
  // A file's format is told from its contents, so the seeds alone steer fuzz_file to a parser.
  static const std::vector<Target> all{
      {"text", fuzz_file},
      {"numbers", fuzz_file, {"tests/io/data/npy"}},
      {"images", fuzz_file, {"tests/io/data/images", "examples/ros"}},
      {"json", fuzz_file},
      {"tiled", fuzz_file, {"tests/io/data/tiled", "tests/io/data/cases"}},
      {"ldtk", fuzz_file},
      {"index", fuzz_index},
      {"moves", fuzz_moves},
      {"levels", fuzz_levels},
      {"searches", fuzz_searches},
  };
  return all;
}

std::vector<std::filesystem::path> Target::seeds() const {
  const std::filesystem::path root{LEEWAVE_SOURCE_DIR};
  std::vector<std::filesystem::path> files;
  const auto add = [&](const std::filesystem::path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator{folder}) files.push_back(entry);
  };
  add(root / "fuzz/seeds" / name);
  for (const std::string_view folder : samples) add(root / folder);
  std::ranges::sort(files);
  return files;
}

}  // namespace leewave::fuzz

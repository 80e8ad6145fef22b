#pragma once

#include <filesystem>
#include <set>

#include "support/data.hpp"

namespace leewave::bench {

/// The Moving AI maps below LEEWAVE_DATA, by name; none if that is not set.
inline std::set<std::filesystem::path> real_maps() {
  const auto folder = support::data_path("maps");
  if (!folder) return {};
  std::set<std::filesystem::path> files{std::filesystem::directory_iterator{*folder}, {}};
  std::erase_if(files, [](const auto& file) { return file.extension() != ".map"; });
  return files;
}

}  // namespace leewave::bench

// The maps of one Tiled level: those of a world, and those that links bring in.
#pragma once

#include <filesystem>
#include <vector>

#include "io/formats/readers.hpp"

namespace leewave::io {

struct FloorFile {
  /// As FileStore::identity gives it.
  std::filesystem::path identity;
  /// Other than a `spawn`, which may only be where a link leads.
  bool has_start = false;
  bool has_exit = false;
};

/// The maps of the level that a Tiled map or world opens, as far as they can be read.
std::vector<FloorFile> survey_floors(Source source);

}  // namespace leewave::io

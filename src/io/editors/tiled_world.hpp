// Tiled's .world files, which place maps by a list or by the numbers in their names.
#pragma once

#include <filesystem>
#include <vector>

#include "io/formats/readers.hpp"

namespace leewave::io {

struct WorldMember {
  std::filesystem::path file;
  /// In pixels.
  Point place;
};

bool is_tiled_world(const JsonValue& root);

/// Throws Error for a world with no map.
std::vector<WorldMember> members_of_world(const JsonValue& world, const Source& source);

}  // namespace leewave::io

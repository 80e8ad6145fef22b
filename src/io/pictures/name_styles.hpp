// A letter and a colour for each name of a key or a flag.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/answers/patches.hpp"

namespace leewave::io {

struct NameStyle {
  std::string tag;
  /// An index into kAccents.
  std::size_t accent = 0;
};

struct NameStyles {
  /// As Level::key_names and Level::flags list them.
  std::vector<NameStyle> keys;
  std::vector<NameStyle> flags;
};

/// The tag of a key's locks.
std::string as_capital(std::string tag);

/// True for so many lock cells side by side that they are drawn as terrain, with one padlock.
bool is_lake(const Level& level, const Patch& locks);

/// `locks` are the level's patches of lock cells.
NameStyles styles_for(const Level& level, std::span<const Patch> locks);

}  // namespace leewave::io

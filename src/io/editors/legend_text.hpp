// Legends that are written for users to correct.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "leewave/io/guesses.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {

struct LegendText {
  /// Each as in `"class:Crate": "wall"`.
  std::vector<std::string> entries;
  /// Each as in `"goal": "keys"`.
  std::vector<std::string> fields;

  void add(const std::string& key, Kind meaning);
  /// Adds each as a wall, or as what its name suggests of a start or an exit that is missing.
  void add_likely(std::span<const Unexplained> things, bool has_start, bool has_exit);
  void add_consumable(std::span<const std::string> names);

  /// With no line end after it.
  std::string text(Layout layout) const;
};

/// In quotes, and escaped as JSON.
std::string json_string(const std::string& text);

/// True for a class with a word such as "exit" or "finish" in its name.
bool sounds_like_exit(const Unexplained& thing);

}  // namespace leewave::io

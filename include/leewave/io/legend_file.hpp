// The rules of a level whose own format has no place for them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "leewave/level.hpp"

namespace leewave::io {

/// What a legend file holds: `legend`, `consumable` and `goal`, as in the JSON form.
struct LegendFile {
  /// Here a symbol may also be a number ("2"), a colour ("#ff0000"), a layer ("layer:Water") or a
  /// class ("class:Door[lockedWith=KeyA]"). Each format takes the entries of its own kind.
  std::vector<Legend::Entry> entries;
  std::vector<std::string> consumable;
  std::optional<Goal> goal;
  /// True if it has `consumable`, even an empty one, and so says that all other keys are kept.
  bool lists_consumable = false;
  /// By its key, the JSON of each entry for a layer or a class that only a map can complete, such
  /// as
  /// `{"switch": "$circuit"}`. Its meaning in `entries` has stand-ins for those values.
  std::map<std::string, std::string> forms;
};

}  // namespace leewave::io

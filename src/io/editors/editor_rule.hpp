// One legend entry of the form "layer:..." or "class:...", and what it matches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/editors/things.hpp"

namespace leewave::io {

/// The condition that holds for what is not marked as solid.
inline constexpr std::string_view kUnmarked = "[unmarked]";
/// The one for an object that a field of another refers to.
inline constexpr std::string_view kReferenced = "[referenced]";

struct EditorRule {
  /// "[field=value]". Without a value, the field is kUnmarked or kReferenced.
  struct Condition {
    std::string field;
    std::optional<std::string> value;
  };

  std::string key;
  bool for_class = false;
  /// These are in lower case. That of a layer may end in "=VALUE".
  std::string name;
  std::vector<Condition> conditions;
  /// A key or a lock with no name takes its name from the map.
  Meaning meaning;
  /// As in LegendFile::forms; as a rule, empty.
  std::string form;
  /// It is one of the names that need no legend.
  bool common = false;
  bool used = false;
};

/// Throws Error for a class with a bracket that holds no condition.
EditorRule parse_rule(const std::string& key, Meaning meaning);

/// Higher for a more specific rule, and 0 for one that does not match.
int rank(const EditorRule& rule, const EditorThing& thing);
/// A rule of a lower rank speaks of a layer, and not of a kind of thing in it.
inline constexpr int kRankOfAValue = 20'000;

/// The keys with at most one condition that match the thing.
std::vector<std::string> keys_for(const EditorThing& thing);

}  // namespace leewave::io

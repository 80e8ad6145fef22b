// One legend entry of the form "layer:..." or "class:...", and what it matches.
#pragma once

#include <optional>
#include <string>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

struct EditorRule {
  std::string key;
  bool for_class = false;
  /// These are in lower case. `value` goes with a class's field, or with a layer.
  std::string name;
  std::string field;
  std::optional<std::string> value;
  /// A key or a lock with no name takes its name from the map.
  Meaning meaning;
  /// It is one of the names that need no legend.
  bool common = false;
  bool used = false;
};

/// A tile or an object.
struct EditorThing {
  const EditorLayer* layer;
  const Traits* traits;
  std::optional<std::uint32_t> value;
  std::string label;
  std::string id;
};

/// Throws Error for a key with a bracket that holds no field and value.
EditorRule parse_rule(const std::string& key, Meaning meaning);

/// Higher for a more specific rule, and 0 for one that does not match.
int rank(const EditorRule& rule, const EditorThing& thing);

/// Many authors only name an object, and give it no class.
const std::string& class_of(const Traits& traits);
const Property* find_property(const Traits& traits, std::string_view lower_case_name);

}  // namespace leewave::io

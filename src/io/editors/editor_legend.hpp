// What a tile or an object is to a level: by the legend, by common names, and by its own marks.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "io/editors/editor_rule.hpp"
#include "io/editors/key_rules.hpp"
#include "io/editors/role.hpp"

namespace leewave::io {

/// Answers for one map, and keeps account of what it was asked about.
class EditorLegend {
 public:
  EditorLegend(const LegendFile& file, const Things& things);

  /// Throws Error if two entries, or two of its properties, disagree.
  Role role_of(const EditorThing& thing);
  /// Whether its meaning has such a part, which can be told before the rest of the level is read.
  bool makes(const EditorThing& thing, Kind part);
  /// Adds a role to the readings, once it has been wired.
  void note_reading(const Role& role);

  // These are for the end, when everything has been asked about.

  const KeyRules& keys() const { return keys_; }
  /// The key, narrowed if it would also match something that is marked as solid.
  std::string sparing_marks(const std::string& key) const;
  /// Throws Error for an entry that matched nothing, and is a letter away from one that would.
  void refuse_typos() const;
  void refuse_lack_of_walls() const;
  std::vector<Reading> readings() const;
  std::vector<std::string> ignored() const;

 private:
  struct Match {
    const EditorRule* rule = nullptr;
    int rank = 0;
  };

  Match best_rule(const EditorThing& thing);
  /// For a thing of which at most its layer has a rule. Returns what explains it, or nothing.
  std::string weigh_marks(Role& role, const EditorRule* layer_rule);
  void apply(const EditorRule& given, Role& role);
  void apply_common(const EditorRule& common, Role& role);
  /// The name of its key or portal, or of the one that it refers to. May be empty.
  std::string name_of(const EditorThing& thing);

  const Things* things_;
  std::vector<EditorRule> rules_;
  KeyRules keys_;
  bool has_walls_ = false;
  std::set<std::string> layers_;
  std::set<std::string> used_layers_;
  std::set<std::string> classes_;
  std::set<std::string> ignored_classes_;
  std::set<std::string> keys_that_match_;
  /// In lower case.
  std::set<std::string> keys_of_marked_;
  std::set<std::pair<std::string, std::string>> readings_;
};

}  // namespace leewave::io

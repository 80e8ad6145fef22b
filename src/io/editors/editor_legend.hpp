// What a tile or an object is to a level: by the legend, by common names, and by its own marks.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "io/editors/editor_rule.hpp"
#include "io/editors/key_rules.hpp"

namespace leewave::io {

struct Role {
  EditorThing thing;
  /// Of the whole thing. It has no thin walls of its own.
  Meaning meaning = Meaning::ignore();
  /// For each of its cells.
  Sides thin_walls = 0;
  /// Its solid parts are walls.
  bool has_solid_parts = false;
  /// As a wall, it stands under any floor. Any other wall may have a bridge over it.
  bool is_fixed = false;
  /// Nothing explains it, or not all of it.
  bool is_guess = false;

  bool is(Kind kind) const { return meaning.kind == kind; }
  bool has_effect() const { return !is(Kind::ignore) || thin_walls != 0 || has_solid_parts; }
};

/// True for what is painted on the grid, and false for items, which become objects on it.
inline bool is_terrain(const Meaning& meaning) {
  return meaning.kind == Kind::floor || meaning.kind == Kind::wall || meaning.kind == Kind::cost ||
         meaning.kind == Kind::one_way;
}

/// True for a layer with one of the common names for walls.
bool is_collision_layer(const EditorLayer& layer);

/// Answers for one map, and keeps account of what it was asked about.
class EditorLegend {
 public:
  EditorLegend(const LegendFile& file, const EditorMap& map);

  /// Throws Error if two entries, or two of its properties, disagree.
  Role role_of(const EditorThing& thing);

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
  static std::string weigh_marks(Role& role, const EditorRule* layer_rule);
  void note_reading(const Role& role, const std::string& what);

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

// Which meaning a tile or an object has, by the keys "layer:..." and "class:...".
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/editors/editor_rule.hpp"

namespace leewave::io {

/// Answers for one map, and keeps account of what it was asked about.
class EditorLegend {
 public:
  EditorLegend(const LegendFile& file, const EditorMap& map);

  /// Nothing for what is to be ignored. Throws Error if two entries disagree.
  std::optional<Meaning> of_tile(const EditorLayer& layer, std::uint32_t tile);
  std::optional<Meaning> of_object(const EditorLayer& layer, const EditorObject& object);

  /// True for a layer with one of the common names for walls.
  static bool is_collision_layer(const EditorLayer& layer);

  // These are for the end, when everything has been asked about.

  /// Throws Error, with the entries that they need, if the key of any door could not be told.
  void refuse_nameless_doors() const;
  /// Throws Error for an entry that matched nothing, and is a letter away from one that would.
  void refuse_typos() const;
  [[noreturn]] void refuse_for_lack_of_walls() const;
  std::vector<Reading> readings() const;
  std::vector<std::string> ignored() const;

 private:
  const EditorRule* best_rule(const EditorThing& thing);
  std::optional<Meaning> meaning_of(const EditorThing& thing);
  std::string key_name(const Traits& traits, const std::string& id) const;
  void note_keys_that_match(const EditorThing& thing);

  std::vector<EditorRule> rules_;
  std::map<std::string, const EditorObject*> objects_by_id_;
  std::set<std::string> referred_to_;
  std::set<std::string> layers_;
  std::set<std::string> used_layers_;
  std::set<std::string> classes_;
  std::set<std::string> ignored_classes_;
  std::set<std::string> keys_that_match_;
  std::set<std::string> door_entries_;
  /// Its label and its class.
  std::pair<std::string, std::string> first_nameless_door_;
  std::set<std::pair<std::string, std::string>> readings_;
};

}  // namespace leewave::io

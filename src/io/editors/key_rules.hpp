// The names of an editor's keys and doors, how many keys a door needs, and which it uses up.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/editors/editor_rule.hpp"

namespace leewave::io {

class KeyRules {
 public:
  KeyRules(const LegendFile& file, const Things& things);

  /// With no legend: its property `key`, its name, or its id if a door refers to it. May be empty.
  std::string name_of(const EditorThing& thing) const;

  /// The key or the lock, with what the thing's properties add to it. A door whose key cannot be
  /// told is left without a name.
  Meaning complete(Meaning meaning, const EditorThing& thing);

  // These are for the end, when everything has been completed.

  /// Throws Error for such a door, with the entries that it needs, and for a heap of keys.
  void refuse_unclear() const;
  /// For those doors, each as in `"class:Door": {"lock": "NAME"}`.
  std::vector<std::string> door_entries() const;
  std::vector<std::string> consumable() const;
  /// True if the map or the legend says of this name whether a door uses it up.
  bool is_settled(const std::string& name) const;

 private:
  void note_consumable(const std::string& name, const EditorThing& thing);

  struct Statement {
    bool is_consumable;
    std::string label;
  };

  std::vector<std::string> listed_;
  bool map_has_list_ = false;
  std::set<const EditorObject*> referred_to_;
  std::map<std::string, Statement> stated_;
  /// The label of a key with a `count`, by its name; and the names of locks with one.
  std::map<std::string, std::string> heaps_;
  std::set<std::string> counted_;
  std::set<std::string> door_entries_;
  /// Its label and its class.
  std::pair<std::string, std::string> first_nameless_door_;
};

}  // namespace leewave::io

// The tiles and objects of a map, their fields, and how one finds another.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

/// A kind of tile in a layer, or an object.
struct EditorThing {
  const EditorFloor* floor;
  const EditorLayer* layer;
  const Traits* traits;
  /// Null for a tile.
  const EditorObject* object = nullptr;
  std::uint32_t tile = 0;
  /// A field of some object refers to it.
  bool is_referenced = false;

  /// What its floor's editor calls it.
  std::string own_label() const;
  /// What messages call it: the same, with its file if there are several.
  std::string label() const;
  /// Empty if it has no class, for its name is then taken for one.
  std::string name() const;
  /// Its id, told apart from the same one in other files.
  std::string unique_id() const;
  /// Its property, or else its `name`, `id`, `layer`, `group` or `floor`.
  std::optional<Property> field(std::string_view lower_case_name) const;
};

class Things {
 public:
  explicit Things(const EditorMap& map);

  const EditorMap& map() const { return *map_; }
  /// The kinds of tile that occur in the layer, and then its objects.
  std::vector<EditorThing> in(const EditorLayer& layer) const;

  /// Null if the id, from a field of `owner`, is that of no object.
  const EditorThing* find(const EditorThing& owner, const std::string& id) const;
  /// Throws Error if one of them is missing.
  std::vector<const EditorThing*> targets_of(const EditorThing& owner, const Property& field) const;
  /// The object that `to` refers to or names: on the floor that the link's field `map` names, or
  /// else on the link's own, or else on any. Throws Error unless there is just one.
  const EditorThing& destination(const EditorThing& link, const Property& to) const;

 private:
  std::optional<std::size_t> floor_named_by(const EditorThing& link) const;

  const EditorMap* map_;
  std::map<const EditorObject*, EditorThing> objects_;
  /// By file and id.
  std::map<std::pair<std::string, std::string>, EditorThing*> by_id_;
  /// In lower case.
  std::map<std::string, std::vector<const EditorThing*>> by_name_;
};

}  // namespace leewave::io

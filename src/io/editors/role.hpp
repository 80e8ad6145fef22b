// What a tile or an object is to a level.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/editors/parts.hpp"
#include "io/editors/things.hpp"

namespace leewave::io {

/// The references of a switch, a gate or a plate, from which it gets its flag.
struct FlagWire {
  std::vector<const EditorThing*> targets;
  /// The name of its flag is only a stand-in.
  bool is_nameless = false;
  /// The legend says to follow them, even to what has no flag.
  bool is_given = false;
};

struct Role {
  EditorThing thing;
  /// Of the whole thing. It has no thin walls of its own.
  Meaning meaning = Meaning::ignore();
  /// What explains it, as in "class Door". Empty if nothing does.
  std::string explanation;
  /// For each of its cells.
  Sides thin_walls = 0;
  /// Its solid parts are walls.
  bool has_solid_parts = false;
  /// As a wall, it stands under any floor. Any other wall may have a bridge over it.
  bool is_fixed = false;
  /// Nothing explains it, or not all of it.
  bool is_guess = false;

  /// By the part of the meaning that each is for.
  std::map<Kind, FlagWire> wires;
  /// Of a link to an object: the field that refers to it or names it and, once it is found, that
  /// object. The cell in `meaning` is then only a stand-in.
  std::optional<Property> to;
  const Role* destination = nullptr;
  /// A link leads to it.
  bool is_arrival = false;

  bool is(Kind kind) const { return meaning.kind == kind; }
  bool is_item() const { return !is(Kind::ignore) && !is_terrain(meaning); }
  bool has_effect() const {
    return !is(Kind::ignore) || thin_walls != 0 || has_solid_parts || is_arrival;
  }
};

struct LayerRoles {
  const EditorLayer* editor;
  /// Of the tiles that occur in it.
  std::map<std::uint32_t, Role> tiles;
  std::vector<Role> objects;
};

template <class Layers, class Visit>
void for_each_role(Layers& layers, Visit visit) {
  for (auto& layer : layers) {
    for (auto& tile : layer.tiles) visit(tile.second);
    for (auto& role : layer.objects) visit(role);
  }
}

}  // namespace leewave::io

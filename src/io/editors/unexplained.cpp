#include "io/editors/unexplained.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "io/base/text.hpp"
#include "io/editors/common_names.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/properties.hpp"

namespace leewave::io {
namespace {

/// The layer's tiles at the centre of a cell.
std::vector<std::uint32_t> tiles_at(Cell cell, const EditorLayer& layer, const FloorPlan& plan) {
  std::vector<std::uint32_t> tiles;
  if (!plan.window_of(layer.floor).contains(cell)) return tiles;
  const Point point = centre_of(cell);
  const double size = plan.in_cells(layer.tile_size);
  for (const TilePatch& patch : layer.patches) {
    const Point corner = plan.in_cells(patch.corner, layer.floor);
    for (const CellRun& run :
         cell_under({(point.x - corner.x) / size, (point.y - corner.y) / size}, patch.shape)) {
      tiles.push_back(patch.tiles[patch.shape.index({run.row, run.begin})]);
    }
  }
  return tiles;
}

/// The tiles that a player is known to walk on.
class Ground {
 public:
  /// Every layer that could be the ground is.
  explicit Ground(const MapLayout& layout) { look_under(layout, std::nullopt, false); }

  /// What is under the start, and the ground where a link arrives on each floor.
  Ground(const MapLayout& layout, const PlacedItems& items) {
    look_under(layout, items.start, true);
    std::map<std::size_t, Cell> first_arrivals;
    for (const auto& [role, cell] : items.arrivals) {
      Cell& first = first_arrivals.try_emplace(role->thing.layer->floor, cell).first->second;
      first = std::min(first, cell);
    }
    for (const auto& [floor, cell] : first_arrivals) look_under(layout, cell, false);
  }

  bool has_layer(const EditorLayer& layer) const { return layers_.contains(layer.names.front()); }
  bool has(const EditorThing& thing) const {
    if (thing.object != nullptr) return false;
    const bool is_plain = class_of(*thing.traits).empty() && thing.traits->properties.empty();
    return (is_plain && has_layer(*thing.layer)) || tiles_.contains(identity_of(thing));
  }

 private:
  /// Its layer; and its class or, as each file numbers its tiles anew, its file and number.
  using Identity = std::tuple<std::string, std::string, std::string, std::uint32_t>;

  static Identity identity_of(const EditorThing& tile) {
    const std::string& layer = tile.layer->names.front();
    const std::string& class_name = class_of(*tile.traits);
    if (!class_name.empty() && tile.traits->properties.empty() && tile.traits->tags.empty()) {
      return {layer, class_name, "", 0};
    }
    return {layer, "", tile.floor->file, tile.tile};
  }

  void look_under(const MapLayout& layout, std::optional<Cell> cell, bool in_every_layer) {
    bool is_bottom = true;
    for (const MapLayout::Layer& layer : layout.layers()) {
      const std::string& name = layer.editor->names.front();
      std::vector<std::uint32_t> under;
      if (cell) under = tiles_at(*cell, *layer.editor, layout.plan());
      if (layer.tiles.empty() || (cell && under.empty())) continue;
      const bool has_pictures = layer.editor->tiles == Tiles::pictures;
      const std::string lower = lower_case(trimmed(name));
      const bool is_likely =
          is_bottom || lower == "ground" || lower == "floor" || lower == "background";
      is_bottom &= !has_pictures;
      // Water may lie under the island that the start is on.
      if (sounds_solid(name) && has_pictures) continue;
      std::erase(under, 0U);
      const bool is_ground = has_pictures && is_likely && (!cell || !under.empty());
      if (is_ground) layers_.insert(name);
      if (is_ground || in_every_layer) add_tiles(layer, under);
    }
  }

  void add_tiles(const MapLayout::Layer& layer, std::span<const std::uint32_t> tiles) {
    for (const std::uint32_t tile : tiles) {
      const EditorThing& thing = layer.tiles.at(tile).thing;
      if (!sounds_solid(class_of(*thing.traits))) tiles_.insert(identity_of(thing));
    }
  }

  std::set<std::string> layers_;
  std::set<Identity> tiles_;
};

/// The widest key that tells the thing from those that are explained.
std::string key_for(const EditorThing& thing, bool is_in_ground) {
  const auto fits_a_key = [](const std::string& text) {
    return text.size() <= 80 && text.find_first_of("[]=\r\n") == std::string::npos && is_utf8(text);
  };
  const std::string& class_name = class_of(*thing.traits);
  if (!trimmed(class_name).empty() && fits_a_key(class_name)) return "class:" + class_name;
  const std::string& name = thing.layer->names.front();
  std::string layer = "layer:" + (name.empty() ? " " : name);
  if (thing.object != nullptr || (!is_in_ground && thing.layer->tiles != Tiles::values))
    return layer;

  const Properties& properties = thing.traits->properties;
  const auto telling = std::ranges::max_element(
      properties, {}, [](const auto& property) { return sounds_solid(property.first); });
  if (telling != properties.end() && fits_a_key(telling->first + telling->second.value)) {
    return fmt::format("{}[{}={}]", layer, telling->first, telling->second.value);
  }
  return fmt::format("{}={}", layer, thing.layer->value_of(thing.tile));
}

/// Sorts roles into groups, one for each key.
class Groups {
 public:
  /// Takes each role that is a guess, unless it is the ground.
  Groups(const MapLayout& layout, const EditorLegend& legend, const Ground& ground,
         const RoleFilter& wanted) {
    const auto add = [&](const Role& role) {
      const bool is_wall = role.is(Kind::wall);
      if (!role.is_guess || !wanted(role) || (!is_wall && ground.has(role.thing))) return;
      const std::string key =
          legend.sparing_marks(key_for(role.thing, ground.has_layer(*role.thing.layer)));
      const Unexplained group{key, is_wall};
      group_of_[&role] = &by_key_.try_emplace(lower_case(key), group).first->second;
      group_of_[&role]->may_be_link |= role.is(Kind::ignore) && sounds_like_link(role.thing);
    };
    for_each_role(layout.layers(), add);
  }

  /// Adds to each group what `footprint_of` gives for its pieces, less the walls.
  template <class FootprintOf>
  void add_footprints(MapLayout& layout, const PaintedTerrain& terrain, FootprintOf footprint_of) {
    layout.for_each_piece([&](const Role& role) { return group_of_.contains(&role); },
                          [&](const Piece& piece) {
                            const Footprint own = footprint_of(piece);
                            Footprint& all = group_of_.at(piece.role)->footprint;
                            for_each_cell(own.cells, [&](Cell cell) {
                              if (terrain.is_open(cell)) append_cell(all.cells, cell);
                            });
                            std::ranges::copy(own.steps, std::back_inserter(all.steps));
                          });
  }

  void add_places(MapLayout& layout) {
    layout.for_each_piece(
        [&](const Role& role) { return role.thing.object != nullptr && group_of_.contains(&role); },
        [&](const Piece& piece) {
          for_each_cell(layout.cell_under_middle(piece),
                        [&](Cell cell) { group_of_.at(piece.role)->objects.push_back(cell); });
        });
  }

  std::vector<Unexplained> take() && {
    std::vector<Unexplained> all;
    for (auto& [key, group] : by_key_) {
      merge_runs(group.footprint.cells);
      all.push_back(std::move(group));
    }
    return all;
  }

 private:
  std::map<std::string, Unexplained> by_key_;
  std::map<const Role*, Unexplained*> group_of_;
};

}  // namespace

std::vector<Unexplained> find_guessed_walls(MapLayout& layout, const EditorLegend& legend,
                                            const PaintedTerrain& terrain) {
  Groups groups{layout, legend, Ground{layout},
                [](const Role& role) { return role.is(Kind::wall); }};
  groups.add_footprints(layout, terrain,
                        [&](const Piece& piece) { return layout.footprint(piece); });
  return std::move(groups).take();
}

std::vector<Unexplained> find_guessed_floors(MapLayout& layout, const EditorLegend& legend,
                                             const PaintedTerrain& terrain,
                                             const PlacedItems& items) {
  Groups groups{layout, legend, Ground{layout, items},
                [](const Role& role) { return !role.is(Kind::wall) && !role.is(Kind::start); }};
  groups.add_places(layout);
  // Only `check` asks what they block, and it needs a start.
  if (!items.start) return std::move(groups).take();
  const Sightlines lines{items.sightlines};
  groups.add_footprints(layout, terrain, [&](const Piece& piece) {
    Footprint footprint = layout.footprint(piece);
    if (piece.object() == nullptr) return footprint;
    // An area around the start is a room or a camera's range, and no wall.
    if (covers(footprint.cells, *items.start)) footprint = {};
    for (const std::size_t line : lines.cut_by(piece, layout.outline(piece), layout)) {
      append_cell(footprint.cells, lines[line].to);
    }
    return footprint;
  });
  return std::move(groups).take();
}

std::vector<Unexplained> list_unexplained(const MapLayout& layout, const EditorLegend& legend) {
  return Groups{layout, legend, Ground{layout}, [](const Role&) { return true; }}.take();
}

}  // namespace leewave::io

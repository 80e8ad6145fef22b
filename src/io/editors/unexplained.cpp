#include "io/editors/unexplained.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/properties.hpp"

namespace leewave::io {
namespace {

/// The layer's tiles at a point, in cell widths.
std::vector<std::uint32_t> tiles_at(Point point, const EditorLayer& layer,
                                    const MapLayout& layout) {
  std::vector<std::uint32_t> tiles;
  const double size = layout.in_cells(layer.tile_size);
  for (const TilePatch& patch : layer.patches) {
    const Point corner = layout.in_cells(patch.corner);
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
  /// Without a start, every layer that could be the ground is.
  Ground(const MapLayout& layout, std::optional<Cell> start) {
    bool is_bottom = true;
    for (const MapLayout::Layer& layer : layout.layers()) {
      const std::string& name = layer.editor->names.front();
      std::vector<std::uint32_t> under;
      if (start) under = tiles_at(centre_of(*start), *layer.editor, layout);
      if (layer.tiles.empty() || (start && under.empty())) continue;
      const bool has_pictures = layer.editor->tiles == Tiles::pictures;
      const std::string lower = lower_case(trimmed(name));
      const bool is_likely =
          is_bottom || lower == "ground" || lower == "floor" || lower == "background";
      is_bottom &= !has_pictures;
      // Water may lie under the island that the start is on.
      if (sounds_solid(name) && has_pictures) continue;
      std::erase(under, 0U);
      if (has_pictures && is_likely && (!start || !under.empty())) layers_.insert(name);
      for (const std::uint32_t tile : under) {
        if (!sounds_solid(class_of(*layer.tiles.at(tile).thing.traits))) tiles_.emplace(name, tile);
      }
    }
  }

  bool has_layer(const EditorLayer& layer) const { return layers_.contains(layer.names.front()); }
  bool has(const EditorThing& thing) const {
    if (thing.object != nullptr) return false;
    const bool is_plain = class_of(*thing.traits).empty() && thing.traits->properties.empty();
    return (is_plain && has_layer(*thing.layer)) ||
           tiles_.contains({thing.layer->names.front(), thing.tile});
  }

 private:
  std::set<std::string> layers_;
  std::set<std::pair<std::string, std::uint32_t>> tiles_;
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
    };
    for (const MapLayout::Layer& layer : layout.layers()) {
      for (const auto& [tile, role] : layer.tiles) add(role);
      std::ranges::for_each(layer.objects, add);
    }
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
          for_each_cell(cell_under(middle_of(layout.outline(piece).points), layout.shape()),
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
  Groups groups{layout, legend, Ground{layout, std::nullopt},
                [](const Role& role) { return role.is(Kind::wall); }};
  groups.add_footprints(layout, terrain,
                        [&](const Piece& piece) { return layout.footprint(piece); });
  return std::move(groups).take();
}

std::vector<Unexplained> find_guessed_floors(MapLayout& layout, const EditorLegend& legend,
                                             const PaintedTerrain& terrain,
                                             const PlacedItems& items) {
  Groups groups{layout, legend, Ground{layout, items.start},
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
    for (const std::size_t line : lines.cut_by(layout.outline(piece), layout)) {
      append_cell(footprint.cells, lines[line].to);
    }
    return footprint;
  });
  return std::move(groups).take();
}

std::vector<Unexplained> list_unexplained(const MapLayout& layout, const EditorLegend& legend) {
  return Groups{layout, legend, Ground{layout, std::nullopt}, [](const Role&) { return true; }}
      .take();
}

}  // namespace leewave::io

// From layers to a level: first the terrain, then the items on it, and last what was left to guess.
#include <algorithm>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/editors/legend_text.hpp"
#include "io/editors/properties.hpp"
#include "io/editors/unexplained.hpp"

namespace leewave::io {
namespace {

/// The map's property `goal`, unless that is the game's own word for something else.
std::optional<Goal> goal_of(const EditorMap& editor) {
  const std::string* name = value_of(editor.properties, "goal");
  for (const Goal goal : {Goal::keys, Goal::exit, Goal::keys_and_exit}) {
    if (name != nullptr && lower_case(trimmed(*name)) == to_string(goal)) return goal;
  }
  return std::nullopt;
}

Map build_map(MapLayout& layout, const EditorLegend& legend, LevelOptions options, Format format) {
  legend.refuse_lack_of_walls();
  legend.keys().refuse_unclear();
  options.consumable = legend.keys().consumable();

  PaintedTerrain terrain{layout};
  Guesses guesses{find_guessed_walls(layout, legend, terrain)};
  for (const Unexplained& wall : guesses.things) terrain.add_walls(wall.footprint.cells);
  PlacedItems items = place_items(layout, terrain, options.consumable);
  std::ranges::move(find_guessed_floors(layout, legend, terrain, items),
                    std::back_inserter(guesses.things));
  for (const auto& [name, doors] : items.doors) {
    if (doors > 1 && !legend.keys().is_settled(name) &&
        !std::ranges::binary_search(options.consumable, name)) {
      guesses.kept_keys.push_back(name);
    }
  }

  options.objects = std::move(items.objects);
  Map map{std::move(terrain).make_level(std::move(options)), format};
  refuse_overlaps(map.level);
  map.readings = legend.readings();
  map.ignored = legend.ignored();
  std::ranges::move(items.left_out, std::back_inserter(map.ignored));
  map.guesses = std::move(guesses);
  return map;
}

bool has_kind(const MapLayout& layout, Kind kind) {
  return std::ranges::any_of(layout.layers(), [&](const MapLayout::Layer& layer) {
    return std::ranges::any_of(layer.objects, [&](const Role& role) { return role.is(kind); }) ||
           std::ranges::any_of(layer.tiles, [&](const auto& tile) { return tile.second.is(kind); });
  });
}

}  // namespace

Map interpret(const EditorMap& editor, const LegendFile& file, Format format) {
  EditorLegend legend{file, editor};
  MapLayout layout{editor, legend};
  legend.refuse_typos();
  LevelOptions options = level_options(file);
  if (!options.goal) options.goal = goal_of(editor);
  try {
    return build_map(layout, legend, std::move(options), format);
  } catch (const Error& error) {
    LegendText starter{legend.keys().door_entries()};
    starter.add_likely(list_unexplained(layout, legend), has_kind(layout, Kind::start),
                       has_kind(layout, Kind::exit));
    throw NeedsLegend{error.what(), starter.text(Layout::rows)};
  }
}

}  // namespace leewave::io

// From layers to a level: first what each thing is and what it is wired to, then the terrain, then
// the items on it, and last what was left to guess.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/editors/flags.hpp"
#include "io/editors/legend_text.hpp"
#include "io/editors/links.hpp"
#include "io/editors/properties.hpp"
#include "io/editors/recesses.hpp"
#include "io/editors/unexplained.hpp"
#include "leewave/io/words.hpp"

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

std::vector<LayerRoles> roles_in(const Things& things, EditorLegend& legend) {
  std::vector<LayerRoles> layers;
  for (const EditorLayer& layer : things.map().layers) {
    LayerRoles& roles = layers.emplace_back(LayerRoles{&layer});
    for (const EditorThing& thing : things.in(layer)) {
      if (thing.object == nullptr) {
        roles.tiles.emplace(thing.tile, legend.role_of(thing));
      } else {
        roles.objects.push_back(legend.role_of(thing));
      }
    }
  }
  return layers;
}

Map build_map(MapLayout& layout, const EditorLegend& legend, LevelOptions options, Format format) {
  legend.refuse_lack_of_walls();
  legend.keys().refuse_unclear();
  options.consumable = legend.keys().consumable();

  PaintedTerrain terrain{layout};
  Guesses guesses{find_guessed_walls(layout, legend, terrain)};
  for (const Unexplained& wall : guesses.things) terrain.add_walls(wall.footprint.cells);
  cut_recesses(layout, terrain);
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
  if (layout.plan().needs_floors()) options.floors = layout.plan().floors();
  Map map{std::move(terrain).make_level(std::move(options)), format};
  map.readings = legend.readings();
  map.ignored = legend.ignored();
  std::ranges::move(items.left_out, std::back_inserter(map.ignored));
  map.guesses = std::move(guesses);
  return map;
}

/// A line for Map::ignored about each key that only its letter case keeps from being a missing one.
std::vector<std::string> keys_in_another_case(const std::vector<LayerRoles>& layers) {
  std::set<std::string> keys;
  std::set<std::string> wanted;
  for_each_role(layers, [&](const Role& role) {
    if (role.is(Kind::key)) keys.insert(role.meaning.name);
    if (role.is(Kind::lock)) wanted.insert(role.meaning.name);
    if (!role.meaning.needs.empty()) wanted.insert(role.meaning.needs);
  });
  std::map<std::string, std::string> missing;
  for (const std::string& name : wanted) {
    if (!keys.contains(name)) missing.try_emplace(lower_case(name), name);
  }
  std::vector<std::string> lines;
  for (const std::string& key : keys) {
    const auto near = missing.find(lower_case(key));
    if (near == missing.end()) continue;
    lines.push_back(
        printable(fmt::format("key {} where {} is needed (letter case tells keys apart)",
                              in_quotes(key), in_quotes(near->second))));
  }
  return lines;
}

bool has_kind(const MapLayout& layout, Kind kind) {
  return std::ranges::any_of(layout.layers(), [&](const MapLayout::Layer& layer) {
    return std::ranges::any_of(layer.objects, [&](const Role& role) { return role.is(kind); }) ||
           std::ranges::any_of(layer.tiles, [&](const auto& tile) { return tile.second.is(kind); });
  });
}

}  // namespace

Map interpret(const EditorMap& editor, const LegendFile& file, Format format) {
  const Things things{editor};
  EditorLegend legend{file, things};
  std::vector<LayerRoles> roles = roles_in(things, legend);
  legend.refuse_typos();
  follow_links(roles, things);
  std::vector<std::string> idle = name_flags(roles, things);
  std::ranges::move(keys_in_another_case(roles), std::back_inserter(idle));
  const std::vector<std::size_t> touching = touching_groups(editor.floors, areas_of(editor, roles));
  std::vector<std::string> games = separate_games(roles, editor, touching);
  std::ranges::move(choose_starts(roles, touching), std::back_inserter(idle));
  for_each_role(roles, [&](const Role& role) { legend.note_reading(role); });
  MapLayout layout{editor, std::move(roles)};
  LevelOptions options = level_options(file);
  if (!options.goal) options.goal = goal_of(editor);
  try {
    Map map = build_map(layout, legend, std::move(options), format);
    map.ignored.insert(map.ignored.end(), idle.begin(), idle.end());
    map.games = std::move(games);
    return map;
  } catch (const Error& error) {
    LegendText starter{legend.keys().door_entries()};
    starter.add_likely(list_unexplained(layout, legend), has_kind(layout, Kind::start),
                       has_kind(layout, Kind::exit));
    throw NeedsLegend{error.what(), starter.text(Layout::rows)};
  }
}

}  // namespace leewave::io

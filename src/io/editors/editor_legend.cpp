#include "io/editors/editor_legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::array<std::string_view, 4> kWallLayers{"walls", "collision", "collisions", "solid"};
constexpr std::array<std::pair<std::string_view, Kind>, 8> kCommonClasses{{
    {"start", Kind::start},
    {"player", Kind::start},
    {"spawn", Kind::start},
    {"exit", Kind::exit},
    {"goal", Kind::exit},
    {"key", Kind::key},
    {"door", Kind::lock},
    {"lock", Kind::lock},
}};

/// True if one letter added, dropped, changed or swapped with the next turns `a` into `b`. Digits
/// number things, so a difference in them is no slip.
bool is_slip(std::string_view a, std::string_view b) {
  while (!a.empty() && b.starts_with(a.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && b.ends_with(a.back())) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  if (a == b || std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
  return (a.size() <= 1 && b.size() <= 1) ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string quoted_list(const std::set<std::string>& names) {
  std::vector<std::string> items;
  std::ranges::transform(names, std::back_inserter(items), in_quotes);
  return items.empty() ? "none" : listed(items);
}

/// In a game seen from the side a floor is solid, so only a kind of terrain is open by that name.
bool has_open_name(const Traits& traits, const EditorLayer& layer) {
  return has_class(traits, "ladder") ||
         (layer.tiles == Tiles::values && has_class(traits, "floor"));
}

/// True for a value of a collision layer that is one of several, and has a name that says neither
/// that it is solid nor that it is open: `water` or `platform` beside `stone`.
bool is_doubtful_value(const EditorThing& thing) {
  const EditorLayer& layer = *thing.layer;
  if (layer.tiles != Tiles::values || class_of(*thing.traits).empty()) return false;
  return std::ranges::any_of(*layer.tile_traits, [&](const auto& other) {
    return other.first != thing.tile && !has_open_name(other.second, layer);
  });
}

/// The one meaning that the thing's properties give it, or else its layer's. `item` is what its
/// class makes it, if anything.
std::optional<Meaning> meaning_by_properties(const EditorThing& thing,
                                             const std::optional<Meaning>& item) {
  std::vector<Meaning> meanings = meanings_in(thing.traits->properties);
  if (meanings.empty() && !item) meanings = meanings_in(thing.layer->properties);
  if (item && std::ranges::count(meanings, item->kind, &Meaning::kind) == 0) {
    meanings.insert(meanings.begin(), *item);
  }
  if (meanings.empty()) return std::nullopt;
  // The cost of an item is its price.
  if (!is_terrain(meanings.front()) && meanings.back().kind == Kind::cost) meanings.pop_back();
  if (meanings.size() == 1) return meanings.front();
  throw Error{fmt::format(
      "the properties of {} make it both {} and {}, but a cell is only one; remove one, or give "
      "it an entry in a `legend`",
      printable(thing.label()), to_string(meanings[0].kind), to_string(meanings[1].kind))};
}

/// Its class or tag that is one of `names`, as the map spells it.
std::string class_among(const Traits& traits, std::initializer_list<std::string_view> names) {
  const auto tag = std::ranges::find_first_of(traits.tags, names, {}, lower_case);
  return tag == traits.tags.end() ? class_of(traits) : *tag;
}

std::string without_colon(const std::string& key) { return key.substr(0, 5) + ' ' + key.substr(6); }

Meaning wall_if(bool is_solid) { return is_solid ? Meaning::wall() : Meaning::ignore(); }

std::string why_solid(const Traits& traits, const std::string& layer) {
  return collides(traits.properties) == true ? "solid things in " + layer
                                             : "class " + class_among(traits, {"wall", "walls"});
}

bool is_marked_open(const Traits& traits, const EditorLayer& layer) {
  return !traits.solid_parts.empty() || collides(traits.properties) == false ||
         collides(layer.properties) == false;
}

}  // namespace

bool is_collision_layer(const EditorLayer& layer) {
  const std::string name = lower_case(trimmed(layer.names.front()));
  return std::ranges::find(kWallLayers, name) != kWallLayers.end();
}

EditorLegend::EditorLegend(const LegendFile& file, const EditorMap& map) : keys_{file, map} {
  for (const auto& [key, meaning] : file.entries) {
    if (is_editor_key(key)) rules_.push_back(parse_rule(key, meaning));
  }
  const auto add_common = [&](const std::string& key, Kind kind) {
    rules_.push_back(parse_rule(key, {kind}));
    rules_.back().common = true;
  };
  for (const std::string_view name : kWallLayers) {
    add_common(fmt::format("layer:{}", name), Kind::wall);
  }
  for (const auto& [name, kind] : kCommonClasses) add_common(fmt::format("class:{}", name), kind);
  for (const EditorLayer& layer : map.layers) layers_.insert(layer.names.front());
}

EditorLegend::Match EditorLegend::best_rule(const EditorThing& thing) {
  Match best;
  const EditorRule* rival = nullptr;
  for (EditorRule& rule : rules_) {
    const int rule_rank = rank(rule, thing);
    if (rule_rank == 0) continue;
    rule.used = true;
    if (rule_rank == best.rank && rule.meaning != best.rule->meaning) rival = &rule;
    if (rule_rank <= best.rank) continue;
    best = {&rule, rule_rank};
    rival = nullptr;
  }
  if (rival != nullptr) {
    throw Error{
        fmt::format("the legend entries {} and {} disagree about {}; {}", in_quotes(best.rule->key),
                    in_quotes(rival->key), printable(thing.label()),
                    rival->common ? "give one of them a meaning in a `legend`" : "keep one")};
  }
  return best;
}

Role EditorLegend::role_of(const EditorThing& thing) {
  const Traits& traits = *thing.traits;
  for (std::string& key : keys_for(thing)) {
    if (is_marked_solid(traits)) keys_of_marked_.insert(lower_case(key));
    keys_that_match_.insert(std::move(key));
  }
  if (!class_of(traits).empty()) classes_.insert(class_of(traits));

  const auto [rule, rule_rank] = best_rule(thing);
  Role role{thing};
  std::string what;
  if (rule_rank >= kRankOfAValue && !rule->common) {
    role.meaning = rule->meaning;
    role.has_solid_parts = role.meaning.kind == Kind::wall;
    what = without_colon(rule->key);
  } else if (rule_rank >= kRankOfAValue) {
    role.meaning = *meaning_by_properties(thing, rule->meaning);
    role.is_guess = has_foreign_rule(traits.properties);
    what = "class " + class_among(traits, {rule->name});
  } else {
    what = weigh_marks(role, rule);
  }
  role.has_solid_parts &= !traits.solid_parts.empty();
  role.is_fixed |= is_collision_layer(*thing.layer) && thing.object == nullptr;
  if (role.meaning.kind == Kind::key || role.meaning.kind == Kind::lock) {
    role.meaning = keys_.complete(std::move(role.meaning), thing);
  }
  role.meaning.name = as_utf8(role.meaning.name);
  role.meaning.portal_name = as_utf8(role.meaning.portal_name);
  if (role.meaning.kind != Kind::ignore || rule == nullptr) {
    role.thin_walls = thin_walls_in(traits.properties) | thin_walls_in(thing.layer->properties);
  }
  if (what.empty() && role.thin_walls != 0) {
    role.is_guess = false;
    what = "property walls";
  }
  // Floor with thin walls only adds them, as it does in the JSON form.
  role.thin_walls |= std::exchange(role.meaning.walls, 0);
  if (role.thin_walls != 0 && role.meaning.kind == Kind::floor) role.meaning = Meaning::ignore();
  note_reading(role, what);
  return role;
}

std::string EditorLegend::weigh_marks(Role& role, const EditorRule* layer_rule) {
  const EditorThing& thing = role.thing;
  const Traits& traits = *thing.traits;
  const EditorLayer& layer = *thing.layer;
  const bool is_given = layer_rule != nullptr && !layer_rule->common;
  std::string by_layer = is_given ? without_colon(layer_rule->key) : "layer " + layer.names.front();
  const bool is_solid_layer =
      !is_given && (layer_rule != nullptr || collides(layer.properties) == true);
  role.meaning = is_given ? layer_rule->meaning : wall_if(is_solid_layer);
  const bool is_dropped = is_given && role.meaning.kind == Kind::ignore;
  if (is_given && !is_dropped && !is_terrain(role.meaning)) return by_layer;

  const std::optional<Meaning> own = meaning_by_properties(thing, std::nullopt);
  const bool is_wall = role.meaning.kind == Kind::wall || (!is_dropped && is_wholly_solid(traits));
  role.has_solid_parts = !is_dropped && (!own || is_terrain(*own));
  role.is_guess = !is_given && has_foreign_rule(traits.properties);
  if (own && (!is_wall || !is_terrain(*own))) {
    role.meaning = *own;
    return fmt::format("property {}", to_string(own->kind));
  }
  if (!is_given && !is_marked_solid(traits) && has_open_name(traits, layer)) {
    role.meaning = Meaning::ignore();
    return "class " + class_among(traits, {"ladder", "floor"});
  }
  if (is_wall) {
    const bool is_by_layer = role.meaning.kind == Kind::wall;
    role.meaning = Meaning::wall();
    role.is_fixed = !is_given || !is_by_layer;
    role.is_guess = is_solid_layer && !is_wholly_solid(traits) && is_doubtful_value(thing);
    return is_by_layer ? by_layer : why_solid(traits, by_layer);
  }
  if (is_given) return by_layer;
  if (is_marked_open(traits, layer)) return "open things in " + by_layer;
  role.is_guess = layer.tiles != Tiles::pictures_of_values;
  return "";
}

void EditorLegend::note_reading(const Role& role, const std::string& what) {
  const std::string& class_name = class_of(*role.thing.traits);
  const std::string& layer = role.thing.layer->names.front();
  if (what.empty()) {
    if (!class_name.empty()) ignored_classes_.insert(class_name);
    return;
  }
  used_layers_.insert(layer);
  has_walls_ |= role.meaning.kind == Kind::wall || role.has_solid_parts || role.thin_walls != 0;
  if (role.has_solid_parts) {
    readings_.emplace(printable("collision shapes in layer " + layer), "wall");
    if (role.meaning.kind == Kind::ignore && role.thin_walls == 0) return;
  }
  const bool is_plain = role.is(Kind::ignore) && role.thin_walls == 0;
  const Meaning as = role.is(Kind::ignore) ? Meaning::floor() : role.meaning;
  readings_.emplace(printable(what), is_plain
                                         ? "no obstacle"
                                         : printable(to_string(as.with_walls(role.thin_walls))));
}

std::string EditorLegend::sparing_marks(const std::string& key) const {
  return keys_of_marked_.contains(lower_case(key)) ? key + std::string{kUnmarked} : key;
}

void EditorLegend::refuse_typos() const {
  for (const EditorRule& rule : rules_) {
    if (rule.used || rule.common) continue;
    for (const std::string& key : keys_that_match_) {
      const std::string lower = lower_case(key);
      const auto is_key = [&](const EditorRule& other) { return lower_case(other.key) == lower; };
      if (!is_slip(lower_case(rule.key), lower) || std::ranges::any_of(rules_, is_key)) continue;
      throw Error{
          fmt::format("the legend entry {} matches nothing, but {} would; correct it, or "
                      "give that an entry of its own",
                      in_quotes(rule.key), in_quotes(key))};
    }
  }
}

void EditorLegend::refuse_lack_of_walls() const {
  if (has_walls_) return;
  throw Error{fmt::format(
      R"(nothing was read as a wall; give a `legend` such as {{"legend": {{"layer:NAME": )"
      R"("wall"}}}}, or with "class:NAME". The layers are {}. The classes are {})",
      quoted_list(layers_), quoted_list(classes_))};
}

std::vector<Reading> EditorLegend::readings() const {
  std::vector<Reading> all;
  all.reserve(readings_.size());
  for (const auto& [what, as] : readings_) all.push_back({what, as});
  return all;
}

std::vector<std::string> EditorLegend::ignored() const {
  std::vector<std::string> all;
  for (const std::string& layer : layers_) {
    if (!used_layers_.contains(layer)) all.push_back("layer " + printable(layer));
  }
  for (const std::string& name : ignored_classes_) all.push_back("class " + printable(name));
  for (const EditorRule& rule : rules_) {
    if (rule.used || rule.common) continue;
    all.push_back(fmt::format("legend entry {} (it matches nothing)", in_quotes(rule.key)));
  }
  return all;
}

}  // namespace leewave::io

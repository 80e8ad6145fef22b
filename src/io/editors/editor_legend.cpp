#include "io/editors/editor_legend.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::array<std::string_view, 4> kWallLayers{"walls", "collision", "collisions", "solid"};
constexpr std::array<std::pair<std::string_view, Kind>, 10> kCommonClasses{{
    {"start", Kind::start},
    {"player", Kind::start},
    {"spawn", Kind::start},
    {"exit", Kind::exit},
    {"goal", Kind::exit},
    {"key", Kind::key},
    {"door", Kind::lock},
    {"lock", Kind::lock},
    {"wall", Kind::wall},
    {"walls", Kind::wall},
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

/// The legend entry that a door with no key name most likely needs, judging by a field such as
/// `lockedWith` or `locked`.
std::string entry_for_door(const Traits& door) {
  const std::string key = "class:" + class_of(door);
  for (const auto& [name, property] : door.properties) {
    const std::string field = lower_case(name);
    const bool tells = door.properties.size() == 1 || field.find("lock") != std::string::npos ||
                       field.find("key") != std::string::npos;
    if (property.is_reference || !tells) continue;
    const std::string& value = property.value;
    const std::string narrow_key = in_quotes(fmt::format("{}[{}={}]", key, name, value));
    if (value == "null" || value == "false" || value.empty()) return narrow_key + R"(: "floor")";
    return fmt::format(R"({}: {{"lock": {}}})", narrow_key,
                       in_quotes(value == "true" ? "NAME" : value));
  }
  return in_quotes(key) + R"(: {"lock": "NAME"})";
}

}  // namespace

EditorLegend::EditorLegend(const LegendFile& file, const EditorMap& map) {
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

  for (const EditorLayer& layer : map.layers) {
    layers_.insert(layer.names.front());
    for (const EditorObject& object : layer.objects) {
      objects_by_id_[object.id] = &object;
      const Property* key = find_property(object.traits, "key");
      if (key != nullptr && key->is_reference) referred_to_.insert(key->value);
    }
  }
}

const EditorRule* EditorLegend::best_rule(const EditorThing& thing) {
  const EditorRule* best = nullptr;
  const EditorRule* rival = nullptr;
  int best_rank = 0;
  for (EditorRule& rule : rules_) {
    const int rule_rank = rank(rule, thing);
    if (rule_rank == 0) continue;
    rule.used = true;
    if (rule_rank == best_rank && rule.meaning != best->meaning) rival = &rule;
    if (rule_rank <= best_rank) continue;
    best = &rule;
    best_rank = rule_rank;
    rival = nullptr;
  }
  if (rival != nullptr) {
    throw Error{fmt::format("the legend entries {} and {} disagree about {}; keep one",
                            in_quotes(best->key), in_quotes(rival->key), printable(thing.label))};
  }
  return best;
}

std::string EditorLegend::key_name(const Traits& traits, const std::string& id) const {
  const Property* key = find_property(traits, "key");
  if (key != nullptr && !key->is_reference && !key->value.empty() && key->value != "null") {
    return key->value;
  }
  if (!traits.class_name.empty() && !traits.name.empty()) return traits.name;
  return referred_to_.contains(id) ? "#" + id : "";
}

std::optional<Meaning> EditorLegend::meaning_of(const EditorThing& thing) {
  const Traits& traits = *thing.traits;
  const std::string& layer = thing.layer->names.front();
  note_keys_that_match(thing);
  if (!class_of(traits).empty()) classes_.insert(class_of(traits));
  const EditorRule* rule = best_rule(thing);
  if (rule == nullptr) {
    if (!class_of(traits).empty()) ignored_classes_.insert(class_of(traits));
    return std::nullopt;
  }

  Meaning meaning = rule->meaning;
  if (rule->common && (meaning.kind == Kind::key || meaning.kind == Kind::lock)) {
    const Property* key = find_property(traits, "key");
    const auto target = key != nullptr && key->is_reference ? objects_by_id_.find(key->value)
                                                            : objects_by_id_.end();
    meaning.name = target == objects_by_id_.end() ? key_name(traits, thing.id)
                                                  : key_name(target->second->traits, key->value);
    if (meaning.name.empty() && meaning.kind == Kind::lock) {
      if (door_entries_.empty()) first_nameless_door_ = {thing.label, class_of(traits)};
      door_entries_.insert(entry_for_door(traits));
      return std::nullopt;
    }
    if (meaning.name.empty()) meaning.name = "key";
  }

  std::string what = fmt::format("{} {}", rule->key.substr(0, 5), rule->key.substr(6));
  if (rule->common) what = rule->for_class ? "class " + class_of(traits) : "layer " + layer;
  readings_.emplace(printable(what), printable(to_string(meaning)));
  used_layers_.insert(layer);
  return meaning;
}

void EditorLegend::note_keys_that_match(const EditorThing& thing) {
  const std::string key = "class:" + class_of(*thing.traits);
  keys_that_match_.insert(key);
  for (const auto& [name, property] : thing.traits->properties) {
    keys_that_match_.insert(fmt::format("{}[{}={}]", key, name, property.value));
  }
  for (const std::string& name : thing.layer->names) {
    keys_that_match_.insert("layer:" + name);
    if (thing.value) keys_that_match_.insert(fmt::format("layer:{}={}", name, *thing.value));
  }
}

std::optional<Meaning> EditorLegend::of_tile(const EditorLayer& layer, std::uint32_t tile) {
  const auto found = layer.tile_traits->find(tile);
  const Traits none;
  const std::uint32_t value = tile - layer.value_bias;
  return meaning_of({&layer, found == layer.tile_traits->end() ? &none : &found->second, value,
                     fmt::format("tile {} in {}", value, layer.label)});
}

std::optional<Meaning> EditorLegend::of_object(const EditorLayer& layer,
                                               const EditorObject& object) {
  return meaning_of({&layer, &object.traits, std::nullopt, object.label, object.id});
}

bool EditorLegend::is_collision_layer(const EditorLayer& layer) {
  const std::string name = lower_case(layer.names.front());
  return std::ranges::find(kWallLayers, name) != kWallLayers.end();
}

void EditorLegend::refuse_nameless_doors() const {
  if (door_entries_.empty()) return;
  const auto& [label, class_name] = first_nameless_door_;
  const std::vector<std::string> entries{door_entries_.begin(), door_entries_.end()};
  throw Error{fmt::format(
      R"(cannot tell which key opens {}; give it a "key" property, or give a `legend` such )"
      R"(as {{"legend": {{{}}}}}. The entry {}: "floor" says that doors are open)",
      printable(label),
      fmt::join(std::span{entries}.first(std::min<std::size_t>(entries.size(), 20)), ", "),
      in_quotes("class:" + class_name))};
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

void EditorLegend::refuse_for_lack_of_walls() const {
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

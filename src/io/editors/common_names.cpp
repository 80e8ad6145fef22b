#include "io/editors/common_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/text.hpp"
#include "io/editors/properties.hpp"
#include "io/json/level.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::array<std::string_view, 4> kWallLayers{"walls", "collision", "collisions", "solid"};

/// The field that says where a link leads.
const Property* field_to(const Traits& traits) {
  for (const std::string_view name : {"to", "destination", "target", "link"}) {
    const Property* field = find_property(traits.properties, name);
    if (field != nullptr && !is_blank(*field) && (name == "to" || !field->targets.empty())) {
      return field;
    }
  }
  return nullptr;
}

bool has_reference(const Traits& traits) {
  return std::ranges::any_of(traits.properties, [](const auto& property) {
    return property.second.is_reference && !property.second.targets.empty();
  });
}

/// On a thing with a class of its own, such as a portcullis, `switch` may name the switch that
/// works it, and on a switch `gate` may name the gate that it works.
bool may_name_another(Kind part, const EditorThing& thing, const std::optional<Meaning>& item) {
  if (item && item->kind == part) return false;
  if (part == Kind::gate) return item && has_flag(item->kind);
  return (has_flag(part) || part == Kind::link) && !thing.traits->class_name.empty();
}

/// No two of these can share a cell.
bool is_whole_item(Kind kind) {
  return kind == Kind::start || kind == Kind::exit || kind == Kind::key || kind == Kind::lock ||
         kind == Kind::block;
}

bool names_a_key(const Traits& traits) {
  const Property* key = find_property(traits.properties, "key");
  return key != nullptr && !is_blank(*key) && (key->is_reference || truth_of(key->value) != false);
}

template <Named Choice>
void read_detail(const EditorThing& thing, std::string_view field, Choice& choice) {
  const std::string* value = value_of(thing.traits->properties, field);
  if (value == nullptr) return;
  const std::optional<bool> truth = truth_of(*value);
  const std::string word = truth == true ? "on" : lower_case(trimmed(*value));
  choice = parse_name<Choice>(truth == false ? "off" : word, field);
}

Meaning combined(const std::vector<Meaning>& parts, const EditorThing& thing) {
  Meaning all;
  for (const Meaning& part : parts) all = all.with(part);
  if (!all.switch_name.empty()) read_detail(thing, "sets", all.sets);
  if (!all.gate_name.empty()) read_detail(thing, "open_when", all.open_when);
  const std::string* forced = value_of(thing.traits->properties, "forced");
  if (all.link && forced != nullptr) all.is_forced = truth_of(*forced).value_or(all.is_forced);
  // The lock gets its name as a door does.
  const bool takes_lock = (all.link || !all.gate_name.empty()) && !is_whole_item(all.kind);
  return takes_lock && names_a_key(*thing.traits) ? Meaning{Kind::lock}.with(all) : all;
}

}  // namespace

std::vector<EditorRule> common_rules() {
  const std::string unnamed{kStandInName};
  const std::vector<std::pair<std::string_view, Meaning>> classes{
      {"start", Meaning::start()},
      {"player", Meaning::start()},
      {"spawn", Meaning::start()},
      {"exit", Meaning::exit()},
      {"goal", Meaning::exit()},
      {"key", {Kind::key}},
      {"door", {Kind::lock}},
      {"lock", {Kind::lock}},
      {"stairs", Meaning::link_to({})},
      {"teleport", Meaning::link_to({})},
      {"pit", Meaning::link_to({}, true)},
      {"switch", Meaning::lever(unnamed)},
      {"gate", Meaning::gate(unnamed)},
      {"plate", Meaning::plate(unnamed)},
      {"block", Meaning::block()}};
  std::vector<EditorRule> rules;
  rules.reserve(kWallLayers.size() + classes.size());
  for (const std::string_view name : kWallLayers) {
    rules.push_back(parse_rule(fmt::format("layer:{}", name), Meaning::wall()));
  }
  for (const auto& [name, meaning] : classes) {
    rules.push_back(parse_rule(fmt::format("class:{}", name), meaning));
  }
  for (EditorRule& rule : rules) rule.common = true;
  return rules;
}

bool is_collision_layer(const EditorLayer& layer) {
  const std::string name = lower_case(trimmed(layer.names.front()));
  return std::ranges::find(kWallLayers, name) != kWallLayers.end();
}

bool suits(const EditorRule& common, const EditorThing& thing, bool has_other_rule) {
  const Kind kind = common.meaning.kind;
  const Traits& traits = *thing.traits;
  if (kind == Kind::link) return field_to(traits) != nullptr;
  if (has_flag(kind)) {
    return !thing.name().empty() || thing.is_referenced || has_reference(traits) ||
           std::ranges::count(meanings_in(traits.properties), kind, &Meaning::kind) > 0;
  }
  // Many games build their walls of blocks.
  return kind != Kind::block || (!has_other_rule && collides(thing.layer->properties) != true &&
                                 (thing.object != nullptr || !is_marked_solid(traits)));
}

bool sounds_like_link(const EditorThing& thing) {
  return thing.object != nullptr &&
         (has_class(*thing.traits, "stairs") || has_class(*thing.traits, "teleport") ||
          has_class(*thing.traits, "pit"));
}

bool has_unread_key(const Role& role) {
  return !role.is(Kind::key) && !role.is(Kind::lock) && names_a_key(*role.thing.traits);
}

std::optional<Meaning> meaning_by_properties(const EditorThing& thing,
                                             const std::optional<Meaning>& item) {
  std::vector<Meaning> parts = meanings_in(thing.traits->properties);
  if (parts.empty() && !item) parts = meanings_in(thing.layer->properties);
  std::erase_if(parts, [&](const Meaning& part) {
    return may_name_another(part.kind, thing, item) || (part.link && item && item->link);
  });
  if (item && std::ranges::count(parts, item->kind, &Meaning::kind) == 0) {
    parts.insert(parts.begin(), *item);
  }
  if (parts.empty()) return std::nullopt;
  // The cost of an item is its price.
  if (!is_terrain(parts.front()) && parts.back().kind == Kind::cost) parts.pop_back();
  try {
    return combined(parts, thing);
  } catch (const Error& error) {
    throw Error{fmt::format(
        "in the properties of {}: {}; correct them, or give a `legend` with an entry for it",
        printable(thing.label()), error.what())};
  }
}

void follow_references(Role& role, const Things& things) {
  const EditorThing& thing = role.thing;
  if (role.meaning.link) {
    const Property* to = field_to(*thing.traits);
    if (to == nullptr) to = find_property(thing.layer->properties, "link");
    role.to = to == nullptr ? Property{} : *to;
  }
  for (const Kind part : {Kind::lever, Kind::gate, Kind::plate}) {
    std::string& name = flag_name(role.meaning, part);
    if (name.empty()) continue;
    FlagWire& wire = role.wires[part];
    if (name == kStandInName && !thing.name().empty()) name = as_utf8(thing.name());
    wire.is_nameless = name == kStandInName;
    for (const auto& [field, property] : thing.traits->properties) {
      std::ranges::copy(things.targets_of(thing, property), std::back_inserter(wire.targets));
    }
  }
}

}  // namespace leewave::io

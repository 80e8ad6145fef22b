#include "io/editors/key_rules.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/editors/forms.hpp"
#include "io/editors/legend_text.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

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
    const std::string narrow_key = json_string(fmt::format("{}[{}={}]", key, name, value));
    if (value == "null" || value == "false" || value.empty()) return narrow_key + R"(: "floor")";
    return fmt::format(R"({}: {{"lock": {}}})", narrow_key,
                       json_string(value == "true" ? "NAME" : value));
  }
  return json_string(key) + R"(: {"lock": "NAME"})";
}

}  // namespace

KeyRules::KeyRules(const LegendFile& file, const Things& things) : listed_{file.consumable} {
  const EditorMap& map = things.map();
  if (const Property* list = find_property(map.properties, "consumable")) {
    if (truth_of(list->value).has_value() && !parse_number(list->value)) {
      throw Error{
          "the map's property \"consumable\" must list the names of keys, as in: red, small"};
    }
    map_has_list_ = true;
    std::ranges::copy(names_in(list->value), std::back_inserter(listed_));
  }
  std::set<std::string> fields = naming_fields(file);
  fields.insert("key");
  for (const EditorLayer& layer : map.layers) {
    for (const EditorObject& object : layer.objects) {
      for (const auto& [name, property] : object.traits.properties) {
        if (property.targets.empty() || !fields.contains(lower_case(name))) continue;
        const EditorThing owner{&map.floors[layer.floor], &layer, &object.traits, &object};
        const EditorThing* target = things.find(owner, property.targets.front());
        if (target != nullptr) referred_to_.insert(target->object);
      }
    }
  }
}

std::string KeyRules::name_of(const EditorThing& thing) const {
  if (const std::string* key = value_of(thing.traits->properties, "key")) return *key;
  if (!thing.name().empty()) return thing.name();
  return referred_to_.contains(thing.object) ? "#" + thing.unique_id() : "";
}

Meaning KeyRules::complete(Meaning meaning, const EditorThing& thing) {
  const Traits& traits = *thing.traits;
  if (meaning.name.empty() && meaning.kind == Kind::lock) {
    if (door_entries_.empty()) first_nameless_door_ = {thing.label(), class_of(traits)};
    door_entries_.insert(entry_for_door(traits));
    return meaning;
  }
  meaning.name = meaning.name.empty() ? "key" : as_utf8(meaning.name);
  note_consumable(meaning.name, thing);

  const std::string* count = value_of(traits.properties, "count");
  if (count != nullptr && meaning.kind == Kind::key && parse_number(*count) != 1) {
    heaps_.try_emplace(meaning.name, thing.label());
  } else if (count != nullptr && meaning.kind == Kind::lock && meaning.count == 1) {
    const std::int64_t keys = parse_integer(*count).value_or(0);
    if (keys < 1 || keys > INT32_MAX) {
      throw Error{fmt::format("the count of {} is {}; give how many keys it needs, from 1 up",
                              printable(thing.label()), in_quotes(*count))};
    }
    meaning.count = static_cast<std::int32_t>(keys);
  }
  if (meaning.count > 1) counted_.insert(meaning.name);
  return meaning;
}

void KeyRules::note_consumable(const std::string& name, const EditorThing& thing) {
  const std::string* value = value_of(thing.traits->properties, "consumable");
  if (value == nullptr) value = value_of(thing.layer->properties, "consumable");
  if (value == nullptr || std::ranges::count(listed_, name) > 0) return;
  const std::optional<bool> is_consumable = truth_of(*value);
  if (!is_consumable) {
    throw Error{fmt::format("the property \"consumable\" of {} is {}; give true or false",
                            printable(thing.label()), in_quotes(*value))};
  }
  const Statement& first = stated_.try_emplace(name, *is_consumable, thing.label()).first->second;
  if (first.is_consumable == is_consumable) return;
  throw Error{fmt::format("{} and {} disagree about whether the key {} is consumable; correct one",
                          printable(first.label), printable(thing.label()), in_quotes(name))};
}

void KeyRules::refuse_unclear() const {
  if (!door_entries_.empty()) {
    const auto& [label, class_name] = first_nameless_door_;
    const std::vector<std::string> entries = door_entries();
    throw Error{fmt::format(
        R"(cannot tell which key opens {}; give it a "key" property, or give a `legend` such )"
        R"(as {{"legend": {{{}}}}}. The entry {}: "floor" says that doors are open)",
        printable(label),
        fmt::join(std::span{entries}.first(std::min<std::size_t>(entries.size(), 20)), ", "),
        in_quotes("class:" + class_name))};
  }
  const std::vector<std::string> spent = consumable();
  for (const auto& [name, label] : heaps_) {
    if (!counted_.contains(name) && !std::ranges::binary_search(spent, name)) continue;
    throw Error{fmt::format("{} has a count, but a cell holds one key; place each key by itself",
                            printable(label))};
  }
}

std::vector<std::string> KeyRules::door_entries() const {
  return {door_entries_.begin(), door_entries_.end()};
}

std::vector<std::string> KeyRules::consumable() const {
  std::set<std::string> names{listed_.begin(), listed_.end()};
  for (const auto& [name, statement] : stated_) {
    if (statement.is_consumable) names.insert(name);
  }
  return {names.begin(), names.end()};
}

bool KeyRules::is_settled(const std::string& name) const {
  return map_has_list_ || stated_.contains(name);
}

}  // namespace leewave::io

#include "io/editors/editor_rule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/editors/properties.hpp"

namespace leewave::io {
namespace {

constexpr int kRankOfACondition = 5'000;
constexpr int kRankOfAClass = 40'000;
constexpr int kRankOfAnyWithField = 50'000;
constexpr int kRankOfAClassWithField = 60'000;

bool starts_with_word_condition(std::string_view text) {
  return text.starts_with(kUnmarked) || text.starts_with(kReferenced);
}

/// Of "[a=1][b=2]". Nothing if that is not the form of the text.
std::optional<std::vector<EditorRule::Condition>> parse_conditions(std::string_view text) {
  if (!text.ends_with(']')) return std::nullopt;
  std::vector<EditorRule::Condition> conditions;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find("]["), text.size() - 1);
    const std::string_view inside = text.substr(1, end - 1);
    const std::size_t equals = inside.find('=');
    if (starts_with_word_condition(text)) {
      conditions.push_back({std::string{text.substr(0, end + 1)}});
    } else if (equals == std::string_view::npos) {
      return std::nullopt;
    } else {
      conditions.push_back({std::string{trimmed(inside.substr(0, equals))},
                            std::string{trimmed(inside.substr(equals + 1))}});
    }
    text.remove_prefix(end + 1);
  }
  return conditions;
}

bool has_value(const Property& property, const std::string& value) {
  const auto number = parse_number(property.value);
  return lower_case(trimmed(property.value)) == value || (number && number == parse_number(value));
}

bool holds(const EditorRule::Condition& condition, const EditorThing& thing) {
  const auto& [field, value] = condition;
  if (!value) return field == kUnmarked ? !is_marked_solid(*thing.traits) : thing.is_referenced;
  const std::optional<Property> property = thing.field(field);
  if (value->empty()) return !property || is_blank(*property);
  // A Tiled object may have both a name and a property that is called that.
  const Property* own = find_property(thing.traits->properties, field);
  return (property && has_value(*property, *value)) || (own != nullptr && has_value(*own, *value));
}

int rank_for_class(const EditorRule& rule, const Traits& traits) {
  if (rule.name != "*" && !has_class(traits, rule.name)) return 0;
  const auto has_field = [](const auto& condition) { return condition.field != kUnmarked; };
  if (std::ranges::none_of(rule.conditions, has_field)) return kRankOfAClass;
  return rule.name == "*" ? kRankOfAnyWithField : kRankOfAClassWithField;
}

/// Higher for the layer's own name than for its group's.
int nearness(const EditorLayer& layer, std::string_view name) {
  const auto named = std::ranges::find(
      layer.names, name, [](const std::string& own) { return lower_case(trimmed(own)); });
  return 4 * static_cast<int>(layer.names.end() - named);
}

int rank_for_layer(const EditorRule& rule, const EditorThing& thing) {
  const EditorLayer& layer = *thing.layer;
  if (const int near = nearness(layer, rule.name); near > 0) {
    if (layer.tiles == Tiles::pictures_of_values) return 0;
    return near + (rule.conditions.empty() ? 0 : kRankOfACondition);
  }
  const std::size_t equals = rule.name.rfind('=');
  if (equals == std::string::npos || thing.object != nullptr) return 0;
  const std::string_view value = trimmed(std::string_view{rule.name}.substr(equals + 1));
  const int near = nearness(layer, trimmed(std::string_view{rule.name}.substr(0, equals)));
  const bool has_number = layer.tiles != Tiles::pictures_of_values &&
                          value == std::to_string(layer.value_of(thing.tile));
  return near > 0 && (has_number || has_class(*thing.traits, value)) ? kRankOfAValue + near : 0;
}

}  // namespace

EditorRule parse_rule(const std::string& key, Meaning meaning) {
  const std::string lower = lower_case(key);
  EditorRule rule{
      .key = key, .for_class = lower.starts_with("class:"), .meaning = std::move(meaning)};
  const std::string_view text = trimmed(std::string_view{lower}.substr(6));
  rule.name = text;
  // The name of a layer may have brackets of its own.
  for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    const std::size_t close = text.find(']', at);
    auto conditions = parse_conditions(text.substr(at));
    if (conditions && (text.find('=', at) < close || starts_with_word_condition(text.substr(at)))) {
      rule.name = trimmed(text.substr(0, at));
      rule.conditions = std::move(*conditions);
      break;
    }
    if (rule.for_class) {
      throw Error{fmt::format(R"(write the legend entry {} in the form "class:Door[field=value]")",
                              in_quotes(key))};
    }
  }
  return rule;
}

int rank(const EditorRule& rule, const EditorThing& thing) {
  const int base =
      rule.for_class ? rank_for_class(rule, *thing.traits) : rank_for_layer(rule, thing);
  const auto is_met = [&](const auto& condition) { return holds(condition, thing); };
  if (base == 0 || !std::ranges::all_of(rule.conditions, is_met)) return 0;
  return base + (2 * static_cast<int>(rule.conditions.size())) + (rule.common ? 0 : 1);
}

std::vector<std::string> keys_for(const EditorThing& thing) {
  const std::string class_key = "class:" + class_of(*thing.traits);
  std::vector<std::string> keys{class_key};
  for (const std::string& tag : thing.traits->tags) keys.push_back("class:" + tag);
  for (const auto& [name, property] : thing.traits->properties) {
    keys.push_back(fmt::format("{}[{}={}]", class_key, name, property.value));
    if (thing.object != nullptr) continue;
    keys.push_back(
        fmt::format("layer:{}[{}={}]", thing.layer->names.front(), name, property.value));
  }
  for (const std::string& name : thing.layer->names) {
    keys.push_back("layer:" + name);
    if (thing.object != nullptr) continue;
    keys.push_back(fmt::format("layer:{}={}", name, thing.layer->value_of(thing.tile)));
  }
  return keys;
}

}  // namespace leewave::io

#include "io/editors/editor_rule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"

namespace leewave::io {

const std::string& class_of(const Traits& traits) {
  return traits.class_name.empty() ? traits.name : traits.class_name;
}

const Property* find_property(const Traits& traits, std::string_view lower_case_name) {
  for (const auto& [name, property] : traits.properties) {
    if (lower_case(name) == lower_case_name) return &property;
  }
  return nullptr;
}

EditorRule parse_rule(const std::string& key, Meaning meaning) {
  const std::string lower = lower_case(key);
  EditorRule rule{
      .key = key, .for_class = lower.starts_with("class:"), .meaning = std::move(meaning)};
  std::string_view text = trimmed(std::string_view{lower}.substr(6));
  const std::size_t bracket = rule.for_class ? text.find('[') : std::string_view::npos;
  const std::size_t equals = rule.for_class ? text.find('=', bracket) : text.rfind('=');
  if (bracket != std::string_view::npos) {
    if (equals == std::string_view::npos || !text.ends_with(']')) {
      throw Error{fmt::format(R"(write the legend entry {} in the form "class:Door[field=value]")",
                              in_quotes(key))};
    }
    text.remove_suffix(1);
    rule.field = trimmed(text.substr(bracket + 1, equals - bracket - 1));
  }
  rule.name = trimmed(text.substr(0, std::min(bracket, equals)));
  if (equals != std::string_view::npos) rule.value = trimmed(text.substr(equals + 1));
  return rule;
}

int rank(const EditorRule& rule, const EditorThing& thing) {
  const int given = rule.common ? 0 : 1;
  const std::string class_name = lower_case(class_of(*thing.traits));
  if (rule.for_class) {
    if (rule.name != class_name && rule.name != "*") return 0;
    // A class that is merely called "wall" gives way to anything that is said of its layer.
    if (!rule.value) return rule.common && rule.meaning.kind == Kind::wall ? 1 : 4000 + given;
    const Property* property = find_property(*thing.traits, rule.field);
    if (property == nullptr) return 0;
    const auto number = parse_number(property->value);
    if (lower_case(property->value) != rule.value &&
        !(number && number == parse_number(*rule.value))) {
      return 0;
    }
    return rule.name == "*" ? 5000 : 6000;
  }
  const std::vector<std::string>& names = thing.layer->names;
  const auto named = std::ranges::find(names, rule.name, lower_case);
  if (named == names.end()) return 0;
  const int nearness = 2 * static_cast<int>(names.end() - named);
  if (!rule.value) return nearness + given;
  const bool has_value =
      thing.value && (rule.value == std::to_string(*thing.value) || rule.value == class_name);
  return has_value ? 2000 + nearness : 0;
}

}  // namespace leewave::io

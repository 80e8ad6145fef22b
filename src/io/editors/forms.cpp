#include "io/editors/forms.hpp"

#include <fmt/format.h>

#include <array>

#include "io/base/text.hpp"
#include "io/editors/properties.hpp"
#include "io/json/level.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::array<const char*, 4> kNamingParts{"key", "lock", "portal", "needs"};

std::string field_in(const Json& value) { return value.get<std::string>().substr(1); }

/// What a text in a form stands for. A thing shares the properties of its layer.
std::optional<Property> look_up(const Json& value, const EditorThing& thing) {
  const auto& text = value.get_ref<const std::string&>();
  if (!names_a_field(value)) return Property{text.substr(text.starts_with("$$") ? 1 : 0)};
  const std::string field = lower_case(field_in(value));
  const bool is_id = (field == "id" || field == "iid") && thing.object != nullptr;
  if (is_id && find_property(thing.traits->properties, field) == nullptr) {
    return Property{thing.unique_id()};
  }
  if (std::optional<Property> own = thing.field(field)) return own;
  const Property* shared = find_property(thing.layer->properties, field);
  return shared == nullptr ? std::nullopt : std::optional{*shared};
}

/// As the type of `stand_in`, where the text can be read as one.
Json converted(const std::string& text, const Json& stand_in) {
  const std::optional<bool> truth = truth_of(text);
  if (stand_in.is_boolean() && truth) return *truth;
  if (stand_in == "on" && truth) return *truth ? "on" : "off";
  if (stand_in.is_array()) return names_in(lower_case(text));
  if (const auto whole = parse_integer(text); whole && stand_in.is_number()) return *whole;
  if (const auto number = parse_number(text); number && stand_in.is_number()) return *number;
  return lower_case(trimmed(text));
}

class FormFiller {
 public:
  FormFiller(Role& role, const Things& things, const NameOf& name_of)
      : role_{&role}, things_{&things}, name_of_{&name_of} {}

  Meaning meaning_from(const Json& form) {
    Json filled = Json::object();
    for (const auto& [part, value] : form.items()) {
      Json given = value.is_string() ? value_for(part, value) : value;
      if (given != false) filled[part] = std::move(given);
    }
    return filled.empty() ? Meaning::ignore() : read_meaning(JsonValue{filled});
  }

 private:
  Json value_for(const std::string& part, const Json& value) {
    const std::optional<Property> field = look_up(value, role_->thing);
    Json stand_in = stand_in_for(part);
    if (part == "link") {
      // It may lead nowhere if it is only the end of another link.
      role_->to = field.value_or(Property{});
      return stand_in;
    }
    const bool is_name = stand_in == std::string{kStandInName};
    const bool is_own_name = is_name && lower_case(value.get<std::string>()) == "$name";
    if (!field || (is_blank(*field) && !is_own_name && part != "walls")) refuse_blank(value);
    if (!is_name) return converted(field->value, stand_in);
    if (field->targets.empty() && !is_blank(*field)) return as_utf8(field->value);

    std::vector<const EditorThing*> targets = things_->targets_of(role_->thing, *field);
    if (const Kind kind = parse_name<Kind>(part, "a meaning"); has_flag(kind)) {
      role_->wires[kind] = {std::move(targets), true, true};
      return stand_in;
    }
    if (targets.size() > 1) {
      throw Error{
          fmt::format("a {} has one name, so let each of those objects refer to this one", part)};
    }
    const std::string name = (*name_of_)(role_->thing);
    if (name.empty()) refuse_blank(value);
    return as_utf8(name);
  }

  [[noreturn]] static void refuse_blank(const Json& value) {
    throw Error{fmt::format(
        "it has no value for {}; give it one, or give such things an entry of their own, with the "
        "condition [{}=]",
        in_quotes(field_in(value)), field_in(value))};
  }

  Role* role_;
  const Things* things_;
  const NameOf* name_of_;
};

}  // namespace

void fill_in(Role& role, const EditorRule& rule, const Things& things, const NameOf& name_of) {
  try {
    role.meaning = FormFiller{role, things, name_of}.meaning_from(parse_json(rule.form));
  } catch (const Error& error) {
    throw Error{printable(fmt::format("the legend entry {} does not fit {}: {}",
                                      in_quotes(rule.key), role.thing.label(), error.what()))};
  }
}

std::optional<Property> name_given_by(const EditorRule& rule, const EditorThing& thing) {
  const Json form = parse_json(rule.form.empty() ? to_json(rule.meaning) : rule.form);
  for (const char* part : kNamingParts) {
    if (!form.contains(part)) continue;
    return rule.form.empty() ? Property{form[part].get<std::string>()} : look_up(form[part], thing);
  }
  return std::nullopt;
}

std::set<std::string> naming_fields(const LegendFile& file) {
  std::set<std::string> fields;
  for (const auto& [key, text] : file.forms) {
    const Json form = parse_json(text);
    for (const char* part : kNamingParts) {
      if (!form.contains(part) || !names_a_field(form[part])) continue;
      fields.insert(lower_case(field_in(form[part])));
    }
  }
  return fields;
}

}  // namespace leewave::io

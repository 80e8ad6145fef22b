#include "io/editors/properties.hpp"

#include <algorithm>
#include <array>

#include "io/base/text.hpp"

namespace leewave::io {
namespace {

bool is_named(std::string_view name, std::string_view lower_case_name) {
  return name.size() == lower_case_name.size() && lower_case(name) == lower_case_name;
}

std::optional<Direction> straight_direction(std::string_view name) {
  using enum Direction;
  for (const Direction direction : {up, down, left, right}) {
    if (is_named(trimmed(name), to_string(direction))) return direction;
  }
  return std::nullopt;
}

}  // namespace

const std::string& class_of(const Traits& traits) {
  return traits.class_name.empty() ? traits.name : traits.class_name;
}

bool has_class(const Traits& traits, std::string_view lower_case_name) {
  const auto matches = [&](std::string_view name) {
    return is_named(trimmed(name), lower_case_name);
  };
  return matches(class_of(traits)) || std::ranges::any_of(traits.tags, matches);
}

const Property* find_property(const Properties& properties, std::string_view lower_case_name) {
  for (const auto& [name, property] : properties) {
    if (is_named(name, lower_case_name)) return &property;
  }
  return nullptr;
}

const std::string* value_of(const Properties& properties, std::string_view lower_case_name) {
  const Property* property = find_property(properties, lower_case_name);
  if (property == nullptr || property->is_reference) return nullptr;
  return property->value.empty() || property->value == "null" ? nullptr : &property->value;
}

std::optional<bool> truth_of(std::string_view value) {
  const std::string word = lower_case(trimmed(value));
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

std::optional<bool> collides(const Properties& properties) {
  std::optional<bool> answer;
  for (const auto& [name, property] : properties) {
    const std::string word = lower_case(std::string_view{name}.substr(name.rfind('.') + 1));
    if (word != "collides" && word != "ge_collide" && word != "solid") continue;
    answer = std::max(answer, truth_of(property.value));
  }
  return answer;
}

bool is_wholly_solid(const Traits& traits) {
  return has_class(traits, "wall") || has_class(traits, "walls") ||
         collides(traits.properties) == true;
}

bool sounds_solid(std::string_view name) {
  constexpr std::array<std::string_view, 13> kWords{"wall",  "colli", "solid", "block", "obstacle",
                                                    "water", "sea",   "ocean", "lake",  "river",
                                                    "lava",  "void",  "hole"};
  const std::string lower = lower_case(name);
  return std::ranges::any_of(kWords,
                             [&](auto word) { return lower.find(word) != std::string::npos; });
}

std::vector<Meaning> meanings_in(const Properties& properties) {
  std::vector<Meaning> meanings;
  for (const Kind kind :
       {Kind::start, Kind::exit, Kind::lock, Kind::portal, Kind::one_way, Kind::cost}) {
    const std::string* value = value_of(properties, to_string(kind));
    if (value == nullptr) continue;
    const bool is_name = parse_number(*value) || !truth_of(*value).has_value();
    if (kind == Kind::start || kind == Kind::exit) {
      if (truth_of(*value) == true) meanings.push_back({kind});
    } else if (kind == Kind::lock || kind == Kind::portal) {
      if (is_name && *value != "0")
        meanings.push_back(kind == Kind::lock ? Meaning::lock(*value) : Meaning::portal(*value));
    } else if (kind == Kind::one_way) {
      if (const auto arrow = straight_direction(*value))
        meanings.push_back(Meaning::one_way(*arrow));
    } else if (const double cost = parse_number(*value).value_or(0); cost > 0) {
      meanings.push_back(Meaning::costing(cost));
    }
  }
  return meanings;
}

Sides thin_walls_in(const Properties& properties) {
  const std::string* list = value_of(properties, "walls");
  Sides sides = 0;
  for (const std::string_view word :
       split(list == nullptr ? std::string_view{} : *list, " ,;[]\"")) {
    const auto direction = straight_direction(word);
    if (!direction) return 0;
    sides |= side(*direction);
  }
  return sides;
}

bool has_foreign_rule(const Properties& properties) {
  constexpr std::array<std::string_view, 9> kRules{"needs",    "link",    "switch", "gate", "ice",
                                                   "conveyor", "fragile", "block",  "plate"};
  return std::ranges::any_of(kRules, [&](std::string_view rule) {
    const Property* property = find_property(properties, rule);
    if (property != nullptr && property->is_reference) return property->value != "0";
    const std::string* value = value_of(properties, rule);
    return value != nullptr && truth_of(*value) != false;
  });
}

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view part : split(list, ",;[]\"\r\n")) {
    if (!trimmed(part).empty()) names.emplace_back(trimmed(part));
  }
  return names;
}

}  // namespace leewave::io

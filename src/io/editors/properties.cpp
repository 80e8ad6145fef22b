#include "io/editors/properties.hpp"

#include <algorithm>
#include <array>

#include "io/base/text.hpp"
#include "io/editors/parts.hpp"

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

/// What the value of the property that is named for `kind` says.
std::optional<Meaning> meaning_in(const std::string& value, Kind kind) {
  const auto when = [](bool is_given, auto make) {
    return is_given ? std::optional<Meaning>{make()} : std::nullopt;
  };
  const bool is_true = truth_of(value) == true;
  const bool is_name = (parse_number(value) || !truth_of(value).has_value()) && value != "0";
  const std::string name = as_utf8(value);
  const Direction way = straight_direction(value).value_or(Direction::none);
  const double cost = parse_number(value).value_or(0);
  switch (kind) {
    case Kind::lock:
      return when(is_name, [&] { return Meaning::lock(name); });
    case Kind::portal:
      return when(is_name, [&] { return Meaning::portal(name); });
    case Kind::needs:
      return when(is_name, [&] { return Meaning::needing(name); });
    case Kind::lever:
      return when(is_name, [&] { return Meaning::lever(name); });
    case Kind::gate:
      return when(is_name, [&] { return Meaning::gate(name); });
    case Kind::plate:
      return when(is_name, [&] { return Meaning::plate(name); });
    case Kind::one_way:
      return when(way != Direction::none, [&] { return Meaning::one_way(way); });
    case Kind::conveyor:
      return when(way != Direction::none, [&] { return Meaning::conveying(way); });
    case Kind::cost:
      return when(cost > 0, [&] { return Meaning::costing(cost); });
    case Kind::ice:
      return when(is_true, Meaning::ice);
    case Kind::fragile:
      return when(is_true, Meaning::fragile);
    default:
      return when(is_true, [&] { return Meaning{kind}; });
  }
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

bool is_blank(const Property& property) {
  if (property.is_reference) return property.targets.empty();
  return trimmed(property.value).empty() || property.value == "null" || property.value == "[]";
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
  if (properties.empty()) return meanings;
  const Property* link = find_property(properties, "link");
  if (link != nullptr && !link->targets.empty()) meanings.push_back(Meaning::link_to({}));
  for (const Kind kind :
       {Kind::start, Kind::exit, Kind::lock, Kind::portal, Kind::gate, Kind::lever, Kind::plate,
        Kind::needs, Kind::conveyor, Kind::ice, Kind::fragile, Kind::one_way, Kind::cost}) {
    const std::string* value = value_of(properties, to_string(kind));
    if (value == nullptr) continue;
    if (auto meaning = meaning_in(*value, kind)) meanings.push_back(std::move(*meaning));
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

bool has_foreign_rule(const Properties& properties, const Meaning& meaning) {
  constexpr std::array kRules{Kind::needs,    Kind::link,    Kind::lever, Kind::gate, Kind::ice,
                              Kind::conveyor, Kind::fragile, Kind::block, Kind::plate};
  return std::ranges::any_of(kRules, [&](Kind rule) {
    const Property* property = find_property(properties, to_string(rule));
    if (property == nullptr || is_blank(*property) || has_part(meaning, rule)) return false;
    // A switch may well refer to its gate by a field of that name.
    if (property->is_reference) return !has_flag(rule) || !has_flag(meaning.kind);
    return truth_of(property->value) != false;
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

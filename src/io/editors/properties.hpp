// What a map says of play by itself: marks of what is solid, and properties named as our rules are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/editors/editor_map.hpp"

namespace leewave::io {

/// Many authors only name an object, and give it no class.
const std::string& class_of(const Traits& traits);
/// By its class or by any of its tags.
bool has_class(const Traits& traits, std::string_view lower_case_name);

const Property* find_property(const Properties& properties, std::string_view lower_case_name);
/// True for a field that is left empty.
bool is_blank(const Property& property);
/// Null too for a field that is left empty.
const std::string* value_of(const Properties& properties, std::string_view lower_case_name);
/// Of "true", "false", "yes", "no", 1 or 0.
std::optional<bool> truth_of(std::string_view value);

/// What `collides`, `ge_collide` or `solid` says, also as a member of another property.
std::optional<bool> collides(const Properties& properties);
/// By a property, or by the class `wall`.
bool is_wholly_solid(const Traits& traits);
inline bool is_marked_solid(const Traits& traits) {
  return !traits.solid_parts.empty() || is_wholly_solid(traits);
}
/// True if the name has a word in it such as "wall", "collision" or "water".
bool sounds_solid(std::string_view name);

/// The meanings that properties named for them give, other than a key, a block and thin walls. A
/// value that is not of our form, as in `one_way=true`, gives none. A link is yet to get its
/// target.
std::vector<Meaning> meanings_in(const Properties& properties);
/// What `walls` lists, as in "up, left".
Sides thin_walls_in(const Properties& properties);
/// True if a property is named for a rule, such as `ice` or `switch`, that `meaning` lacks. It then
/// means something of the game's own.
bool has_foreign_rule(const Properties& properties, const Meaning& meaning);

/// The words of "red, blue", or of a list in JSON.
std::vector<std::string> names_in(std::string_view list);

}  // namespace leewave::io

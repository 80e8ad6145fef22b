// Legend entries that take values from each object, as `{"switch": "$circuit"}` does.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "io/editors/editor_rule.hpp"
#include "io/editors/role.hpp"

namespace leewave::io {

/// The name of the key or the portal that a thing stands for; empty if it has none.
using NameOf = std::function<std::string(const EditorThing&)>;

/// Gives the role the meaning of the rule's form, with its wires and its link. Throws Error, naming
/// the thing and the entry, for a field that is missing or does not fit.
void fill_in(Role& role, const EditorRule& rule, const Things& things, const NameOf& name_of);

/// What the rule names the thing's key, lock or portal by: a text, or a reference.
std::optional<Property> name_given_by(const EditorRule& rule, const EditorThing& thing);

/// The fields, in lower case, from which the legend takes the names of keys and portals.
std::set<std::string> naming_fields(const LegendFile& file);

}  // namespace leewave::io

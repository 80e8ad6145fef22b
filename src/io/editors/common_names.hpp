// What a map says with no legend: by the common names, and by properties named as our rules are.
#pragma once

#include <vector>

#include "io/editors/editor_rule.hpp"
#include "io/editors/role.hpp"

namespace leewave::io {

/// The rule for blocks comes last.
std::vector<EditorRule> common_rules();

/// True for a layer with one of the common names for walls.
bool is_collision_layer(const EditorLayer& layer);

/// False if the thing has the class of a common rule, but lacks what that rule needs: stairs that
/// lead nowhere, or a gate with no name and no wire. `has_other_rule` is true if another matches.
bool suits(const EditorRule& common, const EditorThing& thing, bool has_other_rule);

/// True for an object with a class such as `stairs`.
bool sounds_like_link(const EditorThing& thing);

/// True if it has a `key` property that its meaning takes no account of, as on an exit.
bool has_unread_key(const Role& role);

/// The meaning that the thing's properties give it, or else its layer's. `item` is what its class
/// makes it, if anything. Throws Error if no cell can have them all.
std::optional<Meaning> meaning_by_properties(const EditorThing& thing,
                                             const std::optional<Meaning>& item);

/// For a role with such a meaning: adds where its link leads, and what it is wired to.
void follow_references(Role& role, const Things& things);

}  // namespace leewave::io

// Giving one flag to the switches, plates and gates that are wired together.
#pragma once

#include <string>
#include <vector>

#include "io/editors/role.hpp"

namespace leewave::io {

/// A switch or a plate works a gate if either refers to the other, or if they share a name and one
/// of them has no such wire. Throws Error unless all that work one gate work the same gates, since
/// each sets one flag, and for a field such as `closes` that would open a gate. Names match in any
/// letter case. Returns a line for Map::ignored about each switch or plate that works no gate.
std::vector<std::string> name_flags(std::vector<LayerRoles>& layers, const Things& things);

}  // namespace leewave::io

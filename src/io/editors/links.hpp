// Where an editor's links lead, and which of its starts are only places to arrive at.
#pragma once

#include <string>
#include <vector>

#include "io/editors/role.hpp"

namespace leewave::io {

/// Gives each link its destination, which that explains. Throws Error for a link to nowhere.
void follow_links(std::vector<LayerRoles>& layers, const Things& things);

/// The parts that no link or wire joins, if more than one has a start. Each is written as
/// LoadOptions::levels takes it.
std::vector<std::string> separate_games(const std::vector<LayerRoles>& layers,
                                        const EditorMap& map);

/// Play begins in the first part that has a start, and not at a `spawn` that a link leads to if
/// there is any other. Returns a line for Map::ignored about each start in a later part.
std::vector<std::string> choose_starts(std::vector<LayerRoles>& layers);

}  // namespace leewave::io

// Where an editor's links lead, and which of its starts are only places to arrive at.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/editors/role.hpp"

namespace leewave::io {

/// Gives each link its destination, which that explains. Throws Error for a link to nowhere.
void follow_links(std::vector<LayerRoles>& layers, const Things& things);

/// The groups of floors that neither touch nor have a link or a wire between them, if more than one
/// has a start. Each is written as LoadOptions::levels takes it. `touching` is as touching_groups
/// gives it.
std::vector<std::string> separate_games(const std::vector<LayerRoles>& layers, const EditorMap& map,
                                        std::span<const std::size_t> touching);

/// Play begins in the first floor that has a start, and those of its part that it touches; and not
/// at a `spawn` that a link leads to if there is any other. Returns a line for Map::ignored about
/// each start elsewhere.
std::vector<std::string> choose_starts(std::vector<LayerRoles>& layers,
                                       std::span<const std::size_t> touching);

}  // namespace leewave::io

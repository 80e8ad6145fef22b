// Names in a level that look like slips of the keyboard.
#pragma once

#include <optional>
#include <string>

#include "leewave/level.hpp"

namespace leewave::detail {

/// One list of consumable names may serve many levels, so a level need not use them all. Throws
/// Error for a name that no key or lock has, if the legend, which then names everything, lacks it
/// too, or if a door's name is much like it.
void refuse_misspelt_consumables(const Level& level);

/// A portal of one cell is legal, as it may lead to another level, but is often misspelt:
/// "portal stiars at 0,3 has no other end; did you mean 'stairs'?". Nothing if there is none.
std::optional<std::string> describe_lone_portal(const Level& level);

}  // namespace leewave::detail

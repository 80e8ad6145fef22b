// Why a walker cannot stand on a cell, or cannot get to it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/io/query.hpp"

namespace leewave::io {

/// "4,7", or on a ROS map "1.525m,-2.025m (cell 4,7)".
std::string place_name(const Map& map, Cell cell);

/// For a cell with a gate: true if that is open when play begins.
bool starts_open(const Level& level, Cell gate);

/// The sorts of thing in the level that a path takes for walls, though play can open them:
/// "locks", "shut gates".
std::vector<std::string> closed_sorts(const Level& level);

/// For a cell that is closed to the walker: "the start 4,7 is in a wall".
std::string why_blocked(const Map& map, const Walker& walker, Cell cell, std::string_view role);

/// For an open start from which the walker reaches none of the goals.
std::string why_unreachable(const Map& map, const Walker& walker, Cell start,
                            std::span<const Cell> goals);

}  // namespace leewave::io

// What stands in a level, as `info` lists it.
#pragma once

#include <string>

#include "leewave/level.hpp"

namespace leewave::io {

/// A line for each sort of thing that the level has, each after a line end.
std::string contents_of(const Level& level);

}  // namespace leewave::io

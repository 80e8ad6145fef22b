// Telling the maps that are levels from those that are only floors of another.
#pragma once

#include <filesystem>
#include <vector>

#include "leewave/io/legend_file.hpp"

namespace leewave::io {

/// Removes each Tiled map that another of the files brings in, unless it can be played from a start
/// of its own too. Of other maps that bring in each other, one stays.
void leave_out_floors(std::vector<std::filesystem::path>& files, const LegendFile& legend);

}  // namespace leewave::io

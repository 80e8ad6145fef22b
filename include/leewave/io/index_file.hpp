// An index in a file, usually named *.lwi.
#pragma once

#include <filesystem>

#include "leewave/index.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

/// Writes a new file and then renames it, so whoever has the old one open keeps that.
void save_index(const Index& index, const std::filesystem::path& path);

/// Maps the file into memory, so that all processes that open it share one copy. It must not be
/// overwritten in place while the index lives. Throws Error, naming the file, if it is cut short,
/// damaged or no index.
Index load_index(const std::filesystem::path& path);

/// The same as a map, for grid_for, find_path and Picture. It has no start or exit.
Map load_indexed_map(const std::filesystem::path& path);

/// True for a regular file that begins as an index does, or is named *.lwi.
bool is_index_file(const std::filesystem::path& path);

}  // namespace leewave::io

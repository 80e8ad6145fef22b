// Opening a Tiled or LDtk file with no reader of any other format, and no file system.
#pragma once

#include <filesystem>

#include "io/base/file_store.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

/// As `load`. The file, and all that it refers to, comes from `files`.
Map load_editor_file(const FileStore& files, const std::filesystem::path& path,
                     const LoadOptions& options = {});

}  // namespace leewave::io

// Where in a level's files its fault is written.
#pragma once

#include <cstdint>
#include <filesystem>

#include "leewave/io/check_files.hpp"

namespace leewave::io {

/// Lines and columns count from 1, and are 0 where they are not known.
struct FilePlace {
  std::filesystem::path file;
  std::int64_t line = 0;
  std::int64_t column = 0;
};

/// The place of the error, of the cell that the losing step enters, or of the first thing that is
/// out of reach. A Map keeps no lines, so this reads the file again and looks for that cell.
FilePlace place_of_fault(const CheckedFile& checked);

}  // namespace leewave::io

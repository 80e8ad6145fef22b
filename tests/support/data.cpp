#include "support/data.hpp"

#include <cstdlib>

namespace leewave::support {

std::optional<std::filesystem::path> data_path(std::string_view relative) {
  const char* folder = std::getenv("LEEWAVE_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return std::filesystem::path{folder} / relative;
}

}  // namespace leewave::support

#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace leewave::support {

/// What a test says when it skips itself for want of the data.
inline constexpr std::string_view kNoData = "LEEWAVE_DATA is not set";

/// `relative` below the folder of maps and levels that LEEWAVE_DATA names, if it is set.
std::optional<std::filesystem::path> data_path(std::string_view relative);

}  // namespace leewave::support

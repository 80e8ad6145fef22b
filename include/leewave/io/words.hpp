// Names and numbers, as they are shown to people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace leewave::io {

/// `text` with control characters and bytes that are not UTF-8 written as escapes, such as \x1b,
/// so that a name from a file cannot steer a terminal.
std::string printable(std::string_view text);

/// A cost: a whole number in full, any other to five decimal places or six digits.
std::string format_cost(double cost);

/// "1 key", "2 keys".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace leewave::io

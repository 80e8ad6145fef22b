// The library's words for options, and the command's.
#pragma once

#include <string>

namespace leewave::cli {

/// The library's messages name an option in backticks, as programs spell it: `wall=1`. This gives
/// the message with the flag in its place: --wall 1.
std::string with_flags(std::string message);

}  // namespace leewave::cli

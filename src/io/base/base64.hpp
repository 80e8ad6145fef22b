// Base64, as in RFC 4648.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace leewave::io {

std::string encode_base64(std::string_view bytes);

/// Blanks and padding are passed over. Nothing if any other character is not a digit of base64.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace leewave::io

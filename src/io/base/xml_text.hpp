#pragma once

#include <string>
#include <string_view>

namespace leewave::io {

/// Any bytes as the text of an XML element, or of an attribute in double quotes. Line ends stay,
/// and what XML cannot hold is shown as `printable` shows it.
std::string xml_text(std::string_view text);

}  // namespace leewave::io

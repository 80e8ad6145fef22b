#include "io/base/xml_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "leewave/io/words.hpp"

namespace leewave::io {

std::string xml_text(std::string_view text) {
  std::string xml;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find_first_of("&<>\"\n", begin), text.size());
    xml += printable(text.substr(begin, end - begin));
    if (end == text.size()) break;
    xml += text[end] == '\n' ? "\n" : fmt::format("&#{};", static_cast<int>(text[end]));
  }
  return xml;
}

}  // namespace leewave::io

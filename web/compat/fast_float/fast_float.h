// Stands in for fast_float, whose tables are 14 kB of the gzipped engine. Here it would only tell
// whether a legend's key is a number, and the JSON library brings in strtod anyway.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string>

namespace fast_float {

inline std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  std::string text{first, last};
  // strtod alone takes these: leading blanks, a plus sign and hexadecimal.
  text.resize(std::min(text.size(), text.starts_with('+') ? 0 : text.find_first_of(" \t\nxX")));
  char* end = nullptr;
  value = std::strtod(text.c_str(), &end);
  return {first + (end - text.data()),
          end == text.data() ? std::errc::invalid_argument : std::errc{}};
}

}  // namespace fast_float

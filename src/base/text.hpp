// Pieces of error messages.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include "leewave/error.hpp"

namespace leewave::detail {

/// The shortest text that reads back as `value`.
inline std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

/// Throws Error unless the array called `name` has a value for each of `needed` `things`.
inline void require_size(std::string_view name, std::size_t size, std::size_t needed,
                         std::string_view things) {
  if (size == needed) return;
  throw Error{std::string{name} + " has " + std::to_string(size) + " values, but there are " +
              std::to_string(needed) + ' ' + std::string{things} + "; give one for each"};
}

}  // namespace leewave::detail

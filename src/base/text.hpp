// Characters in UTF-8, and pieces of messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "leewave/error.hpp"

namespace leewave::detail {

/// True for every byte of a character but its first.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The bytes of the first character of `text`; 0 if it is empty or does not begin with UTF-8.
std::size_t character_length(std::string_view text);
/// That character, or else the first byte.
std::string_view first_character(std::string_view text);
bool is_one_character(std::string_view text);
bool is_utf8(std::string_view text);
std::int64_t count_characters(std::string_view text);
std::string encode_character(char32_t code);

std::string_view without_byte_order_mark(std::string_view text);
/// Only ASCII letters change, whatever the locale.
std::string lower_case(std::string_view text);

/// `text` with control characters and bytes that are not UTF-8 written as escapes, such as \x1b,
/// so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// '%', or U+0009 for what a terminal would not show.
std::string quote_character(std::string_view character);

/// The shortest text that reads back as `value`.
std::string number_text(double value);
/// "1 door", "3 doors".
std::string counted(std::int64_t count, std::string_view noun);

inline constexpr std::size_t kMostListed = 8;

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(std::span<const std::string> items, std::size_t most = kMostListed);

/// Throws Error unless the array called `name` has a value for each of `needed` `things`.
inline void require_size(std::string_view name, std::size_t size, std::size_t needed,
                         std::string_view things) {
  if (size == needed) return;
  throw Error{std::string{name} + " has " + std::to_string(size) + " values, but there are " +
              std::to_string(needed) + ' ' + std::string{things} + "; give one for each"};
}

}  // namespace leewave::detail

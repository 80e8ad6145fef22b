// Symbols as UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace leewave::detail {

/// True for every byte of a character but its first.
constexpr bool continues_symbol(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The first character of `text`, which is not empty: a byte, and those that continue it.
constexpr std::string_view first_symbol(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && continues_symbol(text[size])) ++size;
  return text.substr(0, size);
}

/// Only ASCII letters change, whatever the locale.
constexpr char to_lower(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

std::size_t count_symbols(std::string_view text);

/// True if `text` is exactly one character, in well-formed UTF-8.
bool is_one_symbol(std::string_view text);

std::string encode_symbol(char32_t code);

/// For a message: '%', or U+0009 for what a terminal would not show.
std::string quote_symbol(std::string_view symbol);

/// `text` with each control character replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace leewave::detail
